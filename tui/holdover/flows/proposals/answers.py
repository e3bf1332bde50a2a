"""The header keys in which a board remembers what the person did with proposals. None holds their words."""

from holdover.store.board_header import Header, Text, Words


class Answers(Header):
    declined = Words()  # the digests of proposals that were turned down, or taken in other words
    passed_over = Text()  # how many of the chat's first turns propose nothing more
