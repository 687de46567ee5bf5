"""The closed lists of words that start, join, end and interrupt names. They are in lower case and have no stops."""

from tdtdb.text import english


def _words(text: str) -> list[str]:
    return text.split()


# A capital never makes these part of a name.
NEVER = [
    *english.STOP_WORDS - {"may", "will", "mr", "mrs", "ms", "s", "t", "a", "per"},
    *english.WEEKDAYS,
    *(f"{day}s" for day in english.WEEKDAYS),
    *set(english.MONTHS) - {"april", "may", "june", "august", "jan"},
    *_words("""
        yesterday tomorrow tonight meanwhile moreover earlier later last former despite like unlike according asked
        following including instead indeed finally yes ok oh dear thanks amid among behind beyond inside outside near
        several two three pm et est edt gmt pst pdt cst cdt bst utc lrb rrb lsb rsb
    """),
]
# These are names of people too.
MONTHS = _words("april may june august jan")

SHORT_TITLES = _words("""
    mr mrs ms messrs dr prof sen sens rep reps gov gen lt col maj capt cpt sgt cpl pvt pfc spc adm cmdr brig det supt
    insp ofc rev fr atty sec pres amb hon mme mlle sr sra
""")
TITLES = SHORT_TITLES + _words("""
    president presidents vice prime premier minister ministers secretary secretary-general undersecretary chancellor
    senator senators representative congressman congresswoman assemblyman councilman councilwoman councillor alderman
    governor mayor speaker leader whip chairman chairwoman chair co-chair director director-general commissioner
    administrator ambassador envoy attorney solicitor counsel prosecutor coroner examiner sheriff deputy chief officer
    detective trooper constable sergeant lieutenant colonel captain admiral commander corporal inspector
    superintendent executive ceo cfo manager treasurer editor correspondent analyst economist adviser advisor
    assistant spokesman spokeswoman spokesperson professor doctor pastor reverend rabbi imam ayatollah archbishop
    sheikh sir dame lady madam emperor coach candidate founder acting managing mp taoiseach
    herr frau präsident präsidentin kanzler kanzlerin bundeskanzler bundeskanzlerin ministerin premierminister
    premierministerin ministerpräsident ministerpräsidentin außenminister us-präsident richter bürgermeister
    président présidente ministre monsieur madame presidente presidenta ministro ministra señor señora signor
    президент министр
""")
# These are titles only before a name: "General Okoro", but "General Motors" and "Stephen King".
TITLES_OR_NAMES = _words("""
    general major king queen prince princess duke lord baron pope bishop cardinal father sister brother judge justice
    marshal agent miss mister sultan emir
""")
ABBREVIATIONS = SHORT_TITLES + _words("st ste mt ft")  # their stop ends no sentence

PARTICLES = _words("& al el bin ibn bint ben de del della der den di da do dos du la le van von ter y")
LINKS = _words("of for and the")
SMALL = LINKS + _words("a an as at but by from in into on or over to vs with")  # in lower case even in a headline

# The heads of names: the last word, or the one before "of".
COMPANY = _words("inc incorporated corp corporation co cos company ltd limited plc llc lp ag sa nv gmbh ab spa pty bhd")
ORGANISATION = COMPANY + _words("""
    academy administration agency air airlines airways alliance army assembly association associates authority bancorp
    bank board brigade brothers bureau cabinet campaign caucus center centers centre chamber channel chronicle church
    club coalition college command commission committee communications conference confederation congress corps council
    court courier department directorate division electric embassy energy enterprises exchange express fc federation
    financial force forces forum foundation front fund gazette government group guard herald holding holdings hospital
    house industries institute institution insurance international journal laboratories laboratory league legislature
    line lines magazine media ministry motor motors movement museum navy network news office oil organisation
    organization parliament partners party patrol petroleum police post press project radio railway railways reserve
    resources school securities senate service services society sons steel studios systems technologies technology
    telegraph television times tribunal tribune trust union united university watch
    athletic capital rail rovers
""")
PLACE = _words("""
    airport ave avenue base basin bay beach blvd boulevard bridge building canal canyon cape castle city coast county
    creek dam desert district drive east emirates falls forest garden gardens gulf hall harbor harbour heights highway
    hill hills hotel island islands isle isles kingdom lake lakes lane mall mountain mountains ocean palace parish park
    parkway peninsula place plaza point port prefecture province quay rd region republic river road sea sound springs
    square st stadium state states station strait straits street strip terrace territory tower town township valley
    cathedral village way
""")
OPENS_PLACE = _words("cape fort ft lake mount mt port river san santa")
OTHER = _words("""
    accord accords act agreement amendment award awards bill bowl championship championships code convention cup day
    deal declaration eve festival games getty images index law marathon olympics open order photo photos photograph
    plan prix prize program programme protocol report revolution series show summit treaty war week year
    pact finals time policy dlrs gdp gnp tv icu ems swat god
    christmas easter dems newsletter newsletters olympian olympians caption image
""")

AGENCIES = _words("reuters ap afp cnn upi xinhua bloomberg dpa efe ansa pti aap")  # in brackets, they mark a dateline
GENERATIONS = _words("jr sr ii iii iv")
VAGUE = GENERATIONS + _words("north south east west northern southern eastern western central")  # by themselves
SAME_AS = {
    "United States": ["US", "USA", "United States of America"],
    "United Kingdom": ["UK", "Britain", "Great Britain"],
    "United Arab Emirates": ["UAE"],
    "United Nations": ["UN"],
    "European Union": ["EU"],
    "District of Columbia": ["DC"],
    "Alabama": ["Ala"],
    "Arizona": ["Ariz"],
    "California": ["Calif"],
    "Colorado": ["Colo"],
    "Connecticut": ["Conn"],
    "Florida": ["Fla"],
    "Indiana": ["Ind"],
    "Kentucky": ["Ky"],
    "Michigan": ["Mich"],
    "Minnesota": ["Minn"],
    "New Jersey": ["NJ"],
    "New York": ["NY"],
    "North Carolina": ["NC"],
    "Oklahoma": ["Okla"],
    "South Carolina": ["SC"],
    "Tennessee": ["Tenn"],
    "Wisconsin": ["Wis"],
}
