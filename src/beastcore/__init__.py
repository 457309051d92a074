"""The compiled core of beastbar. Private: it takes integers that beastbar has already checked."""
