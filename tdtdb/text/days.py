"""The day that a sentence speaks of: "on Monday", "20 April" or "昨日", resolved against its story's date."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from tdtdb.arrays import Bools, Columns, Ints, firsts, order_by, places
from tdtdb.text import english
from tdtdb.text.languages import ENGLISH

# How many days ahead a date may lie if its year or its month is left open: as a rule, and in the future tense.
_AHEAD_IN_YEAR, _AHEAD_IN_MONTH = (120, 335), (5, 27)
_RECENT = 7  # days
_CUT = "\x1f"
_NEVER = r"[^\s\S]"
_ISO_DATE = r"\d{4}[-/]\d\d?[-/]\d\d?"


@dataclass(frozen=True)
class _Grammar:
    """How a language speaks of days. Patterns ignore case."""

    mention: str
    meanings: dict[str, dict[str, int]]  # of the words in a mention, as fields of `_Mentions`
    no_day_after: str = r"[\pL\d]|\d[.,:]"  # what a mention must not follow,
    no_day_before: str = r"[\pL\d]|[.,:]\d"  # and precede
    no_day: str = _NEVER  # nor be, with the text on both sides; `_CUT` stands at its two ends
    future: str = _NEVER
    past: str = _NEVER
    limit: str = _NEVER  # before a day that only bounds or describes the news: "since", "the"
    attribution: str = _NEVER  # before the day on which it was told


@dataclass(frozen=True)
class _Mentions(Columns):
    """What each says by itself. 0 is for what it leaves open."""

    year: Ints
    month: Ints
    day: Ints
    weekday: Ints  # Monday is 1
    direction: Ints  # -1 for "last", 1 for "next"
    days: Ints  # from the story's day: -1 for "yesterday"
    weeks: Ints  # with `names_week`: -1 for "last week"
    names_week: Ints
    years: Ints  # with `names_year`, likewise
    names_year: Ints


def days_spoken_of(sentences: pa.Array, published: Ints, languages: pa.Array) -> pa.Array:
    """A date for each sentence, or null. `published` is the day of each one's story, from 1970."""
    days, is_dated = np.zeros(len(sentences), np.int32), np.zeros(len(sentences), bool)
    for code in languages.unique().drop_null().to_pylist():
        grammar, is_own = _grammar(code), np.asarray(pc.equal(languages, code).fill_null(False))
        own = sentences if is_own.all() else sentences.filter(is_own)
        rows = np.flatnonzero(is_own)[_holds(own, grammar.mention)]
        dated, found = _main_days(sentences.take(rows), published[rows], grammar)
        days[rows[dated]], is_dated[rows[dated]] = found, True
    return pa.array(days, pa.date32(), mask=~is_dated)


def _main_days(sentences: pa.Array, published: Ints, grammar: _Grammar) -> tuple[Ints, Ints]:
    """The sentences that speak of a day, and for each the day of its main news."""
    sentence, before, written, after = _cut_at_mentions(sentences, grammar.mention)
    distinct, today = written.dictionary_encode(), published[sentence].astype(np.int64)
    fields = np.array([_parsed(text, grammar) for text in distinct.dictionary.to_pylist()], np.int64)
    mentions = _Mentions(*fields.reshape(-1, len(_Mentions.__annotations__)).T)[distinct.indices.to_numpy()]
    day, exists = _resolved(mentions, today, _is_future(before, after, grammar))

    is_false = _holds(before, f"(?:{grammar.no_day_after})$") | _holds(after, f"^(?:{grammar.no_day_before})")
    is_false |= _holds(pc.binary_join_element_wise(before, written, after, _CUT), grammar.no_day)
    is_limit, is_attribution = (_holds(before, f"(?:{cue})$") for cue in (grammar.limit, grammar.attribution))
    kept = np.flatnonzero(exists & ~is_false)
    drawbacks = is_limit, day > today, day < today - _RECENT, is_attribution  # the worst first
    best = kept[order_by(sentence[kept], *(drawback[kept].astype(np.int8) for drawback in drawbacks))]
    best = best[firsts(sentence[best])]
    return sentence[best], day[best]


def _cut_at_mentions(sentences: pa.Array, mention: str) -> tuple[Ints, pa.Array, pa.Array, pa.Array]:
    """For each mention: its sentence, the text since the last mention, itself, and the text up to the next."""
    plain = pc.replace_substring(sentences, _CUT, " ")
    parts = pc.split_pattern(pc.replace_substring_regex(plain, f"(?i){mention}", rf"{_CUT}\0{_CUT}"), _CUT)
    sentence, texts = parts.value_parent_indices().to_numpy(), parts.flatten()
    at = np.flatnonzero(places(sentence) % 2)
    return sentence[at], texts.take(at - 1), texts.take(at), texts.take(at + 1)


def _is_future(before: pa.Array, after: pa.Array, grammar: _Grammar) -> Bools:
    """By the last sign of tense before a mention; or, if it opens its sentence, by the first one after it."""
    is_future = _holds(before, grammar.future)
    since_past = pc.replace_substring_regex(before.filter(is_future), f"(?is)^.*(?:{grammar.past})", "")
    is_future[is_future] = _holds(since_past, grammar.future)
    opens = _holds(before, r"^\PL*(?:(?:but|and|on|this|于|於) ?)*$")
    until_past = pc.replace_substring_regex(after.filter(opens), f"(?is)(?:{grammar.past}).*", "")
    is_future[opens] = _holds(until_past, grammar.future)
    return is_future


def _parsed(mention: str, grammar: _Grammar) -> list[int]:
    fields = dict.fromkeys(_Mentions.__annotations__, 0)
    for word in _words(tuple(grammar.meanings)).findall(" ".join(mention.casefold().split())):
        if word in grammar.meanings:
            fields |= grammar.meanings[word]
        elif len(word) == 4 and word.isdigit():
            fields["year"] = int(word)
        else:  # of two small numbers, the first is the month
            fields["month"], fields["day"] = fields["day"] or fields["month"], _number(word) or 99
    return list(fields.values())


@cache
def _words(known: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"{_any_of(known)}|\d+|[一二三四五六七八九十]+")


def _number(word: str) -> int:
    if word.isdigit():
        return int(word)
    tens, ten, ones = word.rpartition("十")
    return 10 * max(" 一二三".find(tens), 1) * bool(ten) + max(" 一二三四五六七八九".find(ones), 0)


def _resolved(said: _Mentions, today: Ints, is_future: Bools) -> tuple[Ints, Bools]:
    """The day of each mention, and whether the calendar has it."""
    is_future = np.where(said.direction, said.direction > 0, is_future)
    in_this_week = said.weekday - 1 - (today + 3) % 7  # 1970 began on a Thursday
    ahead, back = (in_this_week - said.direction) % 7, (said.direction - in_this_week) % 7
    by_tense = np.where(is_future, ahead, -back) + said.direction
    by_weekday = np.where(said.names_week, in_this_week + 7 * said.weeks, by_tense)

    # Months count from 1970. What is left open is the latest year or month that does not put the date too far ahead.
    leeway = np.where(said.month, *(np.take(days, is_future) for days in (_AHEAD_IN_YEAR, _AHEAD_IN_MONTH)))
    horizon = today + np.where(said.direction < 0, -1, leeway)
    latest = _month_of(horizon - said.day + 1)
    month = np.where(said.month, latest - (latest - said.month + 1) % 12, latest)
    year = np.where(said.year, said.year - 1970, _month_of(today) // 12 + said.years)
    month = np.where(said.year | said.names_year, 12 * year + said.month - 1, month)
    date = month.astype("datetime64[M]").astype("datetime64[D]").astype(np.int64) + said.day - 1

    exists = (said.day == 0) | ((_month_of(date) == month) & (said.month <= 12) & (abs(year) < 400))
    return np.where(said.day, date, today + np.where(said.weekday, by_weekday, said.days)), exists


def _month_of(days: Ints) -> Ints:
    return days.astype("datetime64[D]").astype("datetime64[M]").astype(np.int64)


def _holds(texts: pa.Array, pattern: str) -> Bools:
    return np.array(pc.match_substring_regex(texts, pattern, ignore_case=True).fill_null(False))


def _any_of(words: Iterable[str]) -> str:
    return f"(?:{'|'.join(word.replace('.', r'\.') for word in sorted(words, key=len, reverse=True)) or _NEVER})"


def _numbered(field: str, words: Iterable[str], start: int = 1) -> dict[str, dict[str, int]]:
    """Words for the same number are separated by bars."""
    return {word: {field: number} for number, same in enumerate(words, start) for word in same.split("|")}


def _relative(unit: str, last_this_and_next: Iterable[str]) -> dict[str, dict[str, int]]:
    shifts = _numbered(f"{unit}s", last_this_and_next, -1)
    return {word: shift | {f"names_{unit}": 1} for word, shift in shifts.items()}


@cache
def _grammar(code: str) -> _Grammar:
    return _english() if code == ENGLISH else _chinese() if code in ("zh", "ja") else _by_calendar(code)


def _english() -> _Grammar:
    months = _numbered("month", (f"{month}|{month[:3]}" for month in english.MONTHS[:12])) | {"sept": {"month": 9}}
    weekdays = _numbered("weekday", english.WEEKDAYS)
    today = "today|tonight|this morning|this afternoon|this evening"
    near = _numbered("days", ["day before yesterday", "yesterday|last night", today, "tomorrow"], -2)
    near["day after tomorrow"] = {"days": 2}
    weeks, years = (_relative(unit, [f"last {unit}", f"this {unit}", f"next {unit}"]) for unit in ("week", "year"))
    month, weekday, day = _any_of(months), _any_of(weekdays), r"\d\d?(?:st|nd|rd|th)?"
    year = rf"(?:(?: ?,)? (?:1[89]|20)\d\d| (?:of )?{_any_of(years)})"
    date = rf"(?:{weekday}(?: ?,)? )?(?:{month}(?: ?\. ?| ){day}|{day} (?:of )?{month}(?:\.?{year})?)\b{year}?"
    in_week = rf"{weekday}(?: (?:of )?{_any_of(weeks)})?"
    units = "percent|per cent|pct|mln|million|billion|miles|km|points|years|months|weeks|days|hours|times"
    naming = "black|bloody|good|super|cyber|ash|palm|fox news|mail on"
    counting = "(?:about|some|than|least|nearly|another|as|up to|over|only|all|but|that)"  # "up to 20 may lose jobs"
    return _Grammar(
        mention=rf"\b(?:(?:last |next )?(?:{date}|{in_week})|{_any_of(near)}|{_ISO_DATE})\b",
        meanings=months | weekdays | near | weeks | years | {"last": {"direction": -1}, "next": {"direction": 1}},
        no_day_after=r"[$£€/]|\d[.,:]|\b(?:every|each|any|on a|one|that same|the following|the previous) ",
        no_day_before=r"[/%]|[.,:]\d",
        no_day="|".join(
            [
                rf"\b(?:{naming}|first|second|third) {_CUT}{weekday}{_CUT}",
                rf"day{_CUT} (?:times|telegraph|mirror|express|herald|school|night (?:live|football))\b",
                rf"\b(?:usa|psychology|christianity) {_CUT}today|{_CUT}today{_CUT}\W*(?:show|programme)\b",
                rf"\d{_CUT} (?:{units})\b|\bin {_CUT}{month} \d+{_CUT}",  # "in May 20 people died"
                rf"{_CUT}sept\w*\W+11(?:th)?{_CUT} (?:attacks|terror|hijack)",  # a name by now, and of no recent year
                rf"(?:^|\b{counting} ){_CUT}\d+ (?:may|march){_CUT} \pL|\d may{_CUT} (?:be|have|not|face|still)\b",
            ]
        ),
        future=r"['’]ll\b|\b(?:will|shall|would|won't|due|upcoming|ahead of|scheduled|slated|planned|plans?|payable"
        r"|set (?:for|to)|(?:is|are|expected|expects?|going|likely|intends?) to|(?:is|are) expected"
        r"|(?:postponed|adjourned) (?:to|until))\b",
        past=r"\b(?:said|told|says|was|were|had|did|announced|reported|added|wrote|warned|confirmed|showed|came|died)\b",
        limit=r"\b(?:since|until|till|by|from|before|after|through|dated|ended|ending|the|an?) ",
        attribution=r"\b(?:said|says?|announced|reported|confirmed|told \w+) (?:on |late |early )*",
    )


def _chinese() -> _Grammar:
    weekdays = _numbered("weekday", ["一", "二", "三", "四", "五", "六", "日|天"])
    weekdays = {
        week + day: meaning for week in ("周", "週", "星期", "礼拜", "禮拜") for day, meaning in weekdays.items()
    }
    near = [
        "前天|前晚",
        "昨天|昨日|昨晚|昨夜|昨晨",
        "今天|今日|今晚|今夜|今晨|今早",
        "明天|明日|明晚|明早",
        "后天|後天",
    ]
    days = _numbered("days", near, -2)
    weeks, years = _relative("week", ["上", "本|这|這", "下"]), _relative("year", ["去年", "今年", "明年"])
    number = "(?:[0-9０-９]{1,2}|[一二三四五六七八九十]{1,3})"
    date = rf"(?:[0-9０-９]{{4}} ?年 ?|{_any_of(years)})?{number} ?月 ?{number} ?[日号號]"
    return _Grammar(
        mention=rf"{date}|[0-9０-９]{{1,2}} ?日|{_any_of(weeks)}?{_any_of(weekdays)}|{_any_of(days)}|{_ISO_DATE}",
        meanings=weekdays | days | weeks | years,
        no_day_after=r"[\d０-９/第每逢]|\d\.|连续|連續|农历|農曆",
        no_day_before=r"[/内內間]|之?[内內]|以[内內上]|均|年化|元|圓|头条|頭條",
        no_day="|".join(  # where its first or last character belongs to another word
            [
                rf"[目此之日提以当當年月]{_CUT}前|[说說证證表声聲文发發聪聰透]{_CUT}明|[之以最随隨然此先]{_CUT}[后後]",
                rf"[如至当當迄]{_CUT}今|[一两兩四\d]{_CUT}[周週]|近{_CUT}\d+日|[日天]{_CUT}(?:本[^次轮土周]|然|津)",
                rf"[周週].{_CUT}[次个個些直]|今日{_CUT}(?:俄罗斯|俄羅斯|美国》|美國》)",
            ]
        ),
        future="[将將]|[拟擬]|定[于於]|预计|預計|计划|計劃|即日起",
        past="已|了|曾|[，；]",
        limit="自|从|從|截至|截止|至|到",
    )


def _by_calendar(code: str) -> _Grammar:
    """From the names of months and weekdays alone, so with no tense and no "yesterday"."""
    from babel import dates, localedata

    if not localedata.exists(code):
        return _Grammar(_ISO_DATE, {})
    months, weekdays = dates.get_month_names("wide", locale=code), dates.get_day_names("wide", locale=code)
    named_months = _numbered("month", (months[number].casefold() for number in range(1, 13)))
    named_days = _numbered("weekday", (weekdays[number].casefold() for number in range(7)))
    month, weekday = _any_of(named_months), _any_of(named_days)
    date = rf"(?:{weekday},? (?:\pL{{2,3}} )?)?\d\d?(?:\.|er|º)? (?:de )?{month}(?: (?:de )?\d{{4}})?"
    return _Grammar(f"{date}|{weekday}|{_ISO_DATE}", named_months | named_days)
