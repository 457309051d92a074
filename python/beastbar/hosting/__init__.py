"""Games with people in them. Nothing here has a screen: each seat gets plain data that it may see."""
