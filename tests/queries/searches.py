"""Stories and the queries that find them, for the command line and the report alike."""

FILLER = (
    "Dealers described trading as thin throughout a long morning, while several large funds stayed away, waiting for "
    "fresh figures on jobs, wages, rents, freight, housing, lending, savings and factory orders, which economists "
    "expect next week, along with revised forecasts from two research institutes and a speech by the governor."
)
TEXTS = {
    "brazil": ("Brazil halts debt payments", "Brazil stopped paying interest to foreign banks on Monday."),
    "coffee": ("Frost ruins coffee crop", "Growers in Brazil lost a third of their coffee to frost on Monday."),
    "ford": ("Ford recalls pickup trucks", "Ford recalled 40,000 trucks whose brakes can fail, the company said."),
    "chrysler": ("Chrysler splits its stock", "Chrysler announced a stock split and a higher dividend on Monday."),
    "rates": ("Interest rates rise again", "The central bank raised interest rates, but it isn’t finished."),
    "reversed": ("Museum rates draw interest", "New ticket rates at the museum drew little interest from tourists."),
    "india": ("Monsoon floods India's south", "Rivers burst their banks across southern India on Monday."),
    "indiana": ("Indiana department closes mill", "A department of the state shut a steel mill in Indiana."),
    "france": ("France bans short flights", "Airlines in France must drop routes that trains can serve."),
    "francs": ("Watchmaker posts record profit", "The watchmaker earned nine million francs last year."),
    "who": ("WHO warns of a new virus", "Doctors in the U.S. found the virus in poultry workers."),
    "erdogan": ("Erdoğan visits São Paulo", "The visitor, who flew overnight, signed a treaty on beef."),
    "nestle": ("Nestlé opens plant in Łódź", "The plant in Łódź will make cocoa, said Nestlé."),
    "orleans": ("Grève à l'aéroport d'Orléans", "Les vols sont annulés à l'aéroport, où les pilotes sont en grève."),
    "quake": ("四川地震造成山体滑坡", "四川地震导致青岚县发生山体滑坡，道路中断。"),
    "market": (
        "Shares drift in quiet session",
        f"{FILLER} A broker added that India may lift its tax on gold. The S&P 500 was flat.",
    ),
}
STORIES = [{"id": id, "date": "2024-01-01", "title": title, "text": text} for id, (title, text) in TEXTS.items()]

FOUND = {  # in order
    "India": ["india", "market"],
    "FLOODING rivers": ["india"],
    "recalling companies": ["ford"],
    "Brazil -coffee": ["brazil"],
    "Brazil AND NOT (coffee OR tea)": ["brazil"],
    "Chrysler OR Ford": ["chrysler", "ford"],
    "(chrysler or ford) dividend": ["chrysler"],
    "Brazil coffee OR Ford": ["coffee", "ford"],
    '"interest rate"': ["rates"],
    "“rates draw”": ["reversed"],
    'interest rates -"interest rates"': ["reversed"],
    "isn't": ["rates"],
    "France": ["france"],
    "franc": ["francs"],
    "WHO": ["who"],
    "US": ["who"],
    '"Sao Paulo" Erdogan': ["erdogan"],
    "Nestle Lodz": ["nestle"],
    "aéroports Orléans": ["orleans"],
    '"paying interest"': ["brazil"],
    '"of paying"': [],
    '"S&P 500"': ["market"],  # p is a stop word in French
    "40000": ["ford"],
    "四川地震": ["quake"],
    "岚": ["quake"],
    "part": [],
    "海啸": [],
    "%": [],
}
MALFORMED = ["(", "ferry)", '"ferry', '""', "ferry OR", "OR ferry", "NOT", "ferry - toll", "ferr*", "(" * 50 + "a"]
