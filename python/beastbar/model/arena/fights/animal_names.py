"""Whether a heading is plainly an animal's name. Numbers alone cannot tell its column from one of ages."""

from beastbar.model.arena.fights import sample

_WORDS = """
    alligator alpaca ant anteater antelope ape armadillo baboon barracuda bat bee beaver beetle bison boa
    bobcat buffalo bull caiman camel cat centipede cheetah chicken chimp condor cougar cow coyote crab croc
    crow deer dingo dog dolphin donkey duck eel elk emu émeu falcon ferret fox frog gazelle gecko giraffe goat
    goose grizzly hare hawk hedgehog hippo hornet horse iguana jackal jellyfish koala lemur lioness lizard
    llama lobster lynx mamba mammoth mongoose monkey mouse octopus orangutan orca ostrich otter owl ox panda
    panther parrot penguin pig piranha pitbull puma python rabbit raccoon rat rattlesnake ray rhino seal
    sheep skunk sloth snake spider squid squirrel stingray swan swordfish tarantula toad tortoise turtle viper
    vulture warthog wasp weasel whale wildebeest yak zebra
"""
_IN_A_PHRASE = {"a", "an", "the", "against", "as", "beat", "beats", "of", "per", "than", "to", "versus", "vs"}
_ANIMALS = {*_WORDS.split(), *(name.split()[-1] for name in sample.ANIMALS)}


def names_an_animal(simplified_name: str) -> bool:
    """Judge by the last word, which is an animal in "african lion" but not in "beats a dog"."""
    *others, last = simplified_name.split()
    return last in _ANIMALS and _IN_A_PHRASE.isdisjoint(others)
