"""Finds each listing's brand, from the input or from what the catalogue's titles begin with."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from reviewdb.loading.catalogue import vocabulary
from reviewdb.loading.catalogue.titles import Role, Token, squash

_NO_BRAND = vocabulary.word_set("generic na no nobrand none null other unbranded unknown")
_NOT_A_BRAND = vocabulary.FUNCTION_WORDS | vocabulary.PLACES | vocabulary.ACCESSORIES | {"item", "product"}
# Descriptions anywhere in a title but at its start.
_ALSO_BRANDS = vocabulary.word_set("google intel smart")
# Unrelated places begin with these, so they are no sign of a chain.
_NOT_A_CHAIN = _NOT_A_BRAND | vocabulary.word_set("""
    casa chateau city four grand maison marina ocean palace park plaza royal saint san st villa
""")
_CHAIN_SIZE = 3
# A word with a number stuck on, such as Insta360 or 8BitDo. A model's code has fewer letters in a row.
_COINED = re.compile(r"[A-Z][a-z]{3,}\d+|\d+[A-Za-z]{4,}")


def usual_spellings(spellings: Iterable[str]) -> dict[str, str]:
    """For each squashed name its commonest spelling, and one in mixed case where there is one."""
    ranked = sorted(
        Counter(spellings).items(),
        key=lambda item: (item[0].islower(), item[0].isupper() and len(item[0]) > 4, -item[1], item[0]),
    )
    return {squash(spelling): spelling for spelling, _ in reversed(ranked)}


class Brands:
    """The brands of one catalogue."""

    def __init__(
        self, goods: Sequence[tuple[list[Token], str | None]], places: Sequence[tuple[list[Token], str]]
    ) -> None:
        """`goods` pairs titles with the brand in the input, and `places` the names of hotels with their category."""
        self._given = {squash(name): name for _, brand in goods if (name := _without_suffix(brand))}
        leading = [self._leading(tokens) for tokens, _ in goods]
        brands = [_without_suffix(given) or _text(words) for (_, given), words in zip(goods, leading, strict=True)]
        self._counts = Counter(squash(brand) for brand in brands if brand)
        self._makers = self._makers_of_series([tokens for tokens, _ in goods], brands)
        self._chains = _chains(places)
        self._spellings = usual_spellings([*self._chains.values(), *filter(None, brands)])

    def of_goods(self, tokens: list[Token], given: str | None) -> tuple[str | None, list[Token]]:
        """The brand, and the title without it or the sales talk in front of it."""
        key = squash(_without_suffix(given) or _text(self._leading(tokens)))
        tokens = _from_first_word(tokens)
        if not _without_suffix(given):
            key = self._makers.get(key, key) or self._named_later(tokens)
        return self._spellings.get(key), _without_brand(tokens, key)

    def of_place(self, tokens: list[Token], given: str | None) -> str | None:
        chains = (self._chains[token.key] for token in tokens if token.key in self._chains)
        name = _without_suffix(given) or next((chain for chain in chains if squash(chain) in _key(tokens)), None)
        return name and self._spellings.get(squash(name), name)

    def _leading(self, tokens: list[Token]) -> list[Token]:
        """The words of the brand that a title begins with."""
        head = _from_first_word(tokens)[:4]
        roles = [token.role for token in head]
        for length in (3, 2, 1):
            words = head[:length]
            is_marked = length < 3 and roles[: length + 1] == [Role.WORD] * length + [Role.TRADEMARK]
            is_pair = len(words) == 3 and words[1].text == "&" and words[2].role is Role.WORD
            is_listed = tuple(token.key for token in words) in vocabulary.TWO_WORD_BRANDS
            if words and (_key(words) in self._given or is_pair or is_listed or is_marked):
                return words
        # A name of one word, or one such as "The Daily Grind", is all name.
        if len(head) < 2 or (tokens[0].key == "the" and Role.CODE not in roles):
            return []
        if roles[1] is Role.WORD and len(head) > 2 and (roles[0] is Role.COLOUR or head[0].key in ("le", "la")):
            return head[:2]
        is_word = roles[0] is Role.WORD and head[0].key not in _NOT_A_BRAND and len(head[0].key) > 1
        is_coined = roles[0] is Role.CODE and _COINED.fullmatch(head[0].text)
        return head[:1] if is_word or is_coined or head[0].key in _ALSO_BRANDS else []

    def _makers_of_series(self, titles: list[list[Token]], brands: list[str]) -> dict[str, str]:
        """A title may begin with its series ("PowerShot G12"). Other titles show whose series that is."""
        seen: dict[str, Counter[str]] = defaultdict(Counter)
        for tokens, brand in zip(titles, brands, strict=True):
            for token in _without_brand(_from_first_word(tokens), squash(brand))[:1]:
                if brand and token.key in self._counts and token.key not in self._given:
                    seen[token.key][squash(brand)] += 1
        return {
            series: maker
            for series, makers in seen.items()
            for maker in makers
            if len(makers) == 1 and self._counts[maker] >= self._counts[series]
        }

    def _named_later(self, tokens: list[Token]) -> str:
        """The brand of a title that begins with a size or a code: the next word, if it is known to be a brand."""
        words = [place for place, token in enumerate(tokens[:4]) if token.role is Role.WORD]
        if words and tokens[words[0]].key in self._counts:
            return tokens[words[0]].key
        return ""


def _chains(places: Sequence[tuple[list[Token], str]]) -> dict[str, str]:
    """The words that several places begin with, by the first of them. Those of one town alone may be its districts."""
    names: dict[str, dict[str, list[Token]]] = defaultdict(dict)
    towns = defaultdict(set)
    for tokens, category in places:
        words = tokens[1:] if tokens and tokens[0].key == "the" else tokens
        if len(words) > 1 and words[0].key not in category.lower().split():
            names[words[0].key][_key(words)] = words
            towns[words[0].key].add(category)
    fewest_towns = min(len({category for _, category in places}), 2)
    chains = {}
    for first, members in names.items():
        length = 2 if len({words[1].key for words in members.values()}) == 1 else 1
        name = min((words[:length] for words in members.values()), key=_text)
        is_name = any(token.key not in _NOT_A_CHAIN for token in name)
        if is_name and len(members) >= _CHAIN_SIZE and len(towns[first]) >= fewest_towns:
            chains[first] = _text(name)
    return chains


def _without_suffix(brand: str | None) -> str:
    words = re.split(r"[\s,]+", re.sub("[®™]", "", brand or "").strip())
    while len(words) > 1 and squash(words[-1]) in vocabulary.COMPANY_SUFFIXES:
        words.pop()
    return "" if squash("".join(words)) in _NO_BRAND else " ".join(words)


def _from_first_word(tokens: list[Token]) -> list[Token]:
    for place, token in enumerate(tokens):
        begins_brand = tuple(each.key for each in tokens[place : place + 2]) in vocabulary.TWO_WORD_BRANDS
        if begins_brand or (token.role not in (Role.YEAR, Role.SALE, Role.BREAK) and token.key != "the"):
            return tokens[place:]
    return []


def _without_brand(tokens: list[Token], brand_key: str) -> list[Token]:
    for first in range(min(len(tokens), 5)):
        key = ""
        for last in range(first, len(tokens)):
            key += tokens[last].key
            if key and key == brand_key:
                # What stands in front of the brand is no part of the model's name, unless it is a code or a series.
                front = [token for token in tokens[:first] if token.role in (Role.WORD, Role.CODE)]
                rest = tokens[last + 1 :]
                while rest and (rest[0].role in (Role.TRADEMARK, Role.BREAK) or _is_repeat(rest[0], brand_key)):
                    rest = rest[1:]
                return [token for token in front if token.key != "by"] + rest
            if not brand_key.startswith(key):
                break
    return tokens


def _is_repeat(token: Token, brand_key: str) -> bool:
    return token.key == brand_key or token.key in ("co", "corp", "electronics", "inc")


def _text(tokens: list[Token]) -> str:
    return " ".join(token.text for token in tokens)


def _key(tokens: list[Token]) -> str:
    return "".join(token.key for token in tokens)
