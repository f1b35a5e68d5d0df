import pytest

from benchmarks.contest.cards import read_card_list

CARDS = """\
// Eight cards.
1 ; Pup ; creature ; 1 ; 2 ; 2 ; ------ ; 1 ; 0 ; 0 ; Gain 1.
2 ; Doorman ; creature ; 1 ; 1 ; 3 ; ---G-W ; 0 ; 0 ; 0 ;
3 ; Ram ; creature ; 2 ; 9 ; 1 ; BCD--- ; 0 ; -2 ; 1 ; Fast; and brittle.
4 ; Whetstone ; itemGreen ; 0 ; 12 ; 1 ; ----L- ; 0 ; 0 ; 0 ;
5 ; Rust ; itemRed ; 0 ; -3 ; -1 ; ---G-W ; 0 ; 0 ; 0 ;
6 ; Dart ; itemBlue ; 1 ; 0 ; -4 ; ------ ; 1 ; 0 ; 0 ;
7 ; Tonic ; itemBlue ; 0 ; 0 ; 0 ; ------ ; 2 ; 0 ; 1 ;
8 ; Bribe ; itemBlue ; 0 ; 0 ; 0 ; ------ ; -6 ; 3 ; 0 ;
"""


@pytest.fixture(scope="session")
def card_file(tmp_path_factory):
    path = tmp_path_factory.mktemp("contest") / "cardlist.txt"
    path.write_text(CARDS)
    return path


@pytest.fixture(scope="session")
def cards(card_file):
    return read_card_list(card_file)
