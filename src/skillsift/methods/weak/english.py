"""Closed classes of English words, and the wording that surrounds a mention in a posting."""

DETERMINERS = frozenset(
    "a an the our your their its his her my this these those all any some each every both "
    "other another such several various multiple many more most one two three".split()
)
CONJUNCTIONS = frozenset({"and", "or", "&", "and/or"})
# These attach an object to a verb phrase.
PREPOSITIONS = frozenset(
    "of in on for with to at from into across within through between among under towards "
    "about".split()
)
SUBJECTS = frozenset("you we they i he she it who you'll we'll you're we're you've".split())
AUXILIARIES = frozenset(
    "will can must should would may might shall could do does did be is are was were been being "
    "am have has had having don't doesn't it's".split()
)
_OTHERS = frozenset(
    "by as than like including include includes included using via per over up out off after "
    "before during while when where whether what which whose whom how why that if because since "
    "but so not no nor also well very too just only even then there here us them me him yourself "
    "either neither etc e.g i.e eg ie plus without around upon throughout against along however "
    "furthermore moreover additionally therefore thus always often least regarding s".split()
)
FUNCTION_WORDS = DETERMINERS | CONJUNCTIONS | PREPOSITIONS | SUBJECTS | AUXILIARIES | _OTHERS

ADJECTIVE_ENDINGS = ("al", "ic", "ive", "ary")
ACTION_ENDINGS = ("tion", "sion", "ment", "ance", "ing", "sis")

# Nouns and adjectives that announce a requirement: "experience in", "able to".
LEAD_INS = frozenset(
    "experience experiences experienced knowledge knowledgeable understanding ability abilities "
    "able capable proficiency proficient familiarity familiar expertise expert background "
    "degree fluency fluent fluently skilled exposure command responsible comfortable interest "
    "know willingness willing".split()
)
# Words that grade a requirement, or say how much it is wanted.
GRADES = frozenset(
    "excellent strong good great solid proven demonstrated demonstrable extensive deep basic "
    "sound outstanding exceptional superior advanced thorough relevant related similar equivalent "
    "previous prior significant substantial hands-on in-depth highly minimum year years "
    "preferred preferably required ideally desirable desired advantage bonus necessary "
    "especially particularly possess possesses need needs".split()
)
# They complete a trait ("communication skills"), but are nothing alone.
SKILL_NOUNS = frozenset({"skill", "skills"})

# What a posting holds besides requirements: the employer, perks, pay, legal text, how to apply.
OTHER_TOPICS = (
    "We are a leading global company with offices and customers around the world.",
    "About us: our mission, our history and our values.",
    "We offer a competitive salary, a bonus and a pension plan.",
    "Benefits include health insurance, paid holidays, free lunch and flexible working hours.",
    "You will have great colleagues and opportunities for career development.",
    "We are an equal opportunity employer and do not discriminate by race, gender or religion.",
    "Send your application, CV and cover letter before the deadline.",
    "For more information about the position, please contact us.",
    "Applicants are assessed by a committee and invited to an interview.",
    "The position is full-time and permanent, based at our office in the city.",
    "Terms of employment follow the collective agreement.",
    "We are looking for a new colleague to join our team.",
    "Job description, job type, location, company size and start date.",
)
# The same as phrases, with job titles and the nouns that any posting uses.
OTHER_PHRASES = (
    *("job", "position", "role", "candidate", "applicant", "application", "employee", "people"),
    *("company", "organisation", "department", "team", "colleagues", "customers", "industry"),
    *("salary", "benefits", "career opportunity", "office", "location", "country", "world"),
    *("manager", "engineer", "developer", "specialist", "assistant", "director", "senior"),
    *("requirements", "qualifications", "responsibilities", "tasks", "work", "field", "area"),
    *("tools", "technologies", "products", "part", "level", "time", "day", "way", "things"),
)
