"""The games that `beastbar.envs.openspiel` registers."""
