"""The closed lists of English words."""


def _words(text: str) -> list[str]:
    return text.split()


# These say nothing about which event a story is on.
_STOP_WORDS = """
a about above across after again against ago all almost along already also although always am among an and another any
anyone anything are aren't around as at be became because become been before being below between both but by can can't
cannot could couldn't did didn't do does doesn't doing don't done down during each either else enough even ever every
few for from further had hadn't has hasn't have haven't having he her here hers herself him himself his how however i
if in into is isn't it its itself just least less let many may me might more most mr mrs ms much must my myself neither
no nor not now of off often on once only onto or other others our ours ourselves out over own per perhaps quite rather
really s said same say saying says shall she should shouldn't since so some someone something still such t than that
the their theirs them themselves then there these they this those though through thus to too toward towards under until
up upon us very via was wasn't we well were weren't what whatever when where whether which while who whom whose why
will with within without won't would wouldn't yet you your yours yourself
"""
STOP_WORDS = frozenset(_STOP_WORDS.split())

WEEKDAYS = _words("monday tuesday wednesday thursday friday saturday sunday")
COMMON = _words("today yesterday tomorrow tonight new news year week day told according report")
MONTHS = _words("""
    january february march april may june july august september october november december
    jan feb mar apr jun jul aug sep sept oct nov dec
""")
NUMBERS = dict(
    zip(
        _words("""
            one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen seventeen
            eighteen nineteen twenty thirty forty fifty sixty seventy eighty ninety
        """),
        [*range(1, 20), *range(20, 100, 10)],
        strict=True,
    )
)
