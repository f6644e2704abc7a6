"""fewest ladder, with no words: asks for pair after pair."""

from fewest._system.errors import InputError
from fewest.cli import answering, console, wordlists
from fewest.cli.frontends.ladder import LadderFrontend
from fewest.cli.frontends.typed_words import words_in
from fewest.cli.prompting import ask
from fewest.cli.statuses import INTERRUPTED, SOLVED
from fewest.words.word_graph import dictionary_of


def converse(frontend: LadderFrontend) -> int:
    frontend.check_sources()
    frontend.prepare()
    console.note(f"Using {wordlists.describe(frontend.graph)}. Ctrl-D ends.")

    dictionary = dictionary_of(frontend.graph)

    def ask_words(prompt: str, most: int) -> list[str]:
        while True:
            words = words_in(ask(prompt), frontend.graph)
            try:
                if len(words) > most:
                    raise InputError("Type one word.")
                for word in () if frontend.args.loose else words:
                    dictionary.id_of(word, dictionary.spellings(frontend.avoid))
                if words:
                    return words
            except InputError as error:
                console.note(str(error))

    try:
        while True:
            words = ask_words("Enter start word: ", 2)
            words += [] if words[1:] else ask_words("Enter end word: ", 1)
            try:
                answering.answer_one(frontend, frontend.between(*words))
            except InputError as error:
                console.note(str(error))
    except (EOFError, KeyboardInterrupt) as ending:
        console.note("")
        return SOLVED if isinstance(ending, EOFError) else INTERRUPTED
