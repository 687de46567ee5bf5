"""The little English, and less Chinese, that the learned scorer is given."""

from tdtdb.text.english import WEEKDAYS


def _words(text: str) -> list[str]:
    return text.split()


def _groups(text: str) -> list[list[str]]:
    return [group.split() for group in text.split(";")]


PERSONAL = _words("i i'm i've i'd i'll me my we we're we've we'll our you you're you've you'll your let's")
PRONOUNS = _words("he she they him her his their them he's she's they're")
ATTRIBUTION = _words("said says say told according announced confirmed reported reports")
HEDGES = _words("if would could should might may maybe perhaps think seems like why how what just really very")
DAYS = WEEKDAYS + _words("today yesterday tonight overnight")
IRREGULAR_PAST = _words("""
    was were had been began beat became broke brought built came caught chose drew drove fell fled flew fought found
    gave got grew held hit kept led left lost made met paid ran rose sank sent shook shot shut slid sold spent spoke
    stole stood struck swept taken threw took tore went withdrew won wrote
""")
# After one of these, or of MONTHS, a number is a date, a time or an age.
TIME_UNITS = _words("a.m p.m am pm gmt o'clock year years month months week weeks day days hour hours minutes")
CHINESE_TIME_UNITS = "年月日号时点分秒岁天周届"

# The words, or in unspaced scripts the parts of words, that turn a statement around.
NEGATIONS = {
    "en": "not|no|never|nobody|none|nothing|neither|cannot|\\w+n['’]t|den(?:y|ies|ied)",
    "de": "nicht|nichts|nie|niemals|niemand|kein\\w*|dementiert\\w*",
    "nl": "niet|niets|nooit|niemand|geen",
    "sv": "inte|ej|aldrig|ingen|inga|inget",
    "da": "ikke|aldrig|ingen|intet",
    "no": "ikke|ikkje|aldri|ingen",
    "fi": "ei|eivät",
    "fr": "ne|n['’]\\pL+|non",
    "es": "no|nunca|jamás",
    "pt": "não|nunca|jamais|ninguém|nenhuma?",
    "it": "non|nessun[oa]?",
    "ro": "nu",
    "pl": "nie",
    "hu": "nem|sem",
    "el": "δεν|μην?|όχι",
    "ru": "не|нет",
    "uk": "не|немає",
    "tr": "değil\\pL*|yok",
    "id": "tidak|tak|bukan|belum",
    "vi": "không|chưa",
    "ar": "و?(?:لا|لم|لن|ليست?)|غير",
    "he": "[וש]?(?:לא|אין|אינו|אינה|אינם)",
    "hi": "नहीं",
}
UNSPACED_NEGATIONS = {
    "zh": "[不未没沒无無非]|否认|否認",
    "ja": "ない|なかっ|ません|せず|否定",
    "ko": "[않없못]|아니",
    "th": "ไม่",
}

# The words that put a statement in the future. Stems drop the tense, so "will resign" and "resigned" are one term.
FUTURES = {
    "en": "will|shall|expects?|expected|likely|due|set|plans|scheduled",
    "de": "wird|werden|will|wollen|soll|sollen",
    "nl": "zal|zullen|gaat|gaan",
    "sv": "ska|kommer",
    "fr": "va|vont|\\pL{2,}[ei]r(?:a|ont)",
    "es": "va|van|\\pL+rán?",
    "pt": "vai|vão|\\pL+r(?:á|ão)",
    "it": "\\pL+r(?:à|anno)",
    "ru": "будет|будут",
    "id": "akan",
}

# What a running count is most often of. Each group is one term.
TALLIES = _groups("""
    dead die dies died dying death deaths deadly kill killed fatal fatality toll perished slain deceased
        死亡 遇难 丧生 罹难 身亡;
    injured injury injuries wounded hurt casualties 受伤 重伤 轻伤;
    missing unaccounted 失踪 失联;
    arrested detained custody apprehended 逮捕 被捕 拘留;
    evacuated displaced homeless 疏散 转移 撤离;
    rescued survivors survived 获救 救出;
    infected infections sickened cases 确诊 感染 病例
""")

CHANGES = _words(
    "rise fall reach hit stands raise total pass top exceed revised lowered 升至 增至 升到 加到 达到 已达 数为"
)

# Things that happen, in any kind of news.
HAPPENINGS = _words("""
    shoot fire blast quake crash flood storm hit attack bomb stab assault raid clash riot protest invade seize capture
    kidnap hijack collapse derail sink capsize erupt burn destroy damage leak spill outage landfall hospital surgery
    critical charge indict convict sentence plead acquit sue ban jail resign appoint elect oust sack approve reject veto
    sign vote declare order launch cancel close end reopen resume release recall deploy withdraw surrender escape flee
    buy sell merge bankrupt default cut raise rise fall win lose defeat find identify claim
    murder arson sabotage poison steal theft fraud hack breach break confess admit accuse blame clear pardon appeal
    overturn annul uphold rule block lift abandon postpone delay extend restore recover spread fail succeed agree
    accept retract correct apologise fine settle discharge unchanged
    通过 批准 否决 取消 推迟 暂停 恢复 放弃 撤回 解除 签署 当选 任命 辞职 免职
    起诉 判处 释放 承认 纵火 倒闭 破产 坍塌 爆炸
""")

# Words that say who told the reporter, or join clauses. They are no terms, since a retelling swaps them freely.
FILLERS = _words("""
    official authorities announce confirm according report spokesman spokeswoman statement sources
    amid following earlier week 表示 报道 宣布
""")

# Verbs whose meaning lies in a stop word after them, each under the word that it stands for.
PHRASAL_VERBS = {
    "reject": "vote against, vote down, turn down, throw out, threw out, thrown out, rule out, rule against",
    "cancel": "call off",
    "postpone": "put off",
    "resign": "step down, stand down, stood down",
    "withdraw": "pull out, back down, back out, gave up, give up",
    "buy": "take over, took over",
}

# Words that reporters swap for one another. Each group is one term.
SYNONYMS = _groups("""
    rise rose risen climb increase jump soar surge grew grow; fall fell fallen drop decline slid plunge tumble slump;
    shoot shot gunshot gunfire gunned bullet; gunman gunmen shooter; gun handgun pistol firearm rifle;
    fire blaze wildfire flames; blast explosion explode detonate; quake earthquake tremor temblor;
    crash collision collide; flood floodwater inundated; storm hurricane typhoon cyclone; ship vessel boat;
    plane aircraft airliner jet; car vehicle; home house residence; road highway motorway; factory plant;
    child children kid youngster; teen teenager; man men; woman women; people person; mother mom; father dad;
    police cop officer deputies detective; soldier troops; protester demonstrator;
    protest demonstration rally; worker employee staff; company firm; chief boss ceo; doctor physician;
    lawyer attorney; lawmaker legislator; resign quit; begin began begun start; end halt stop suspend;
    close shut; buy bought acquire purchase; sell sold; win won; lose lost; find found discover;
    hit strike struck; take took taken; leave left; flee fled; hold held; pay paid; meet met; tell told;
    approve pass back endorse; reject refuse spurn; cancel scrap; postpone delay defer;
    convict guilty; acquit exonerate; steal stole stolen theft; break broke broken; withdraw withdrew;
    council councillor councilor; expect forecast predict;
    destroy wreck gutted; inquiry investigation probe;
    bank lender; deal agree agreement accord pact; talks negotiations; aid help assistance; jail prison;
    percent pct; million mln; billion bln; dollar dlrs; aboard board onboard
""")
