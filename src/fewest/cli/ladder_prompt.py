"""fewest ladder, with no words: asks for pair after pair."""

from fewest._system.errors import InputError
from fewest.cli import INTERRUPTED, SOLVED, answering, console, wordlists
from fewest.cli.ladder import LadderPoser, split_words
from fewest.cli.prompting import ask


def converse(poser: LadderPoser) -> int:
    poser.check_sources()
    poser.prepare()
    console.note(f"Using {wordlists.describe(poser.graph)}. Ctrl-D ends.")

    def ask_words(prompt: str, most: int) -> list[str]:
        while True:
            words = split_words(ask(prompt))
            try:
                if len(words) > most:
                    raise InputError("Type one word.")
                for word in () if poser.args.loose else words:
                    poser.graph._id_of(word)
                if words:
                    return words
            except InputError as error:
                console.note(str(error))

    try:
        while True:
            words = ask_words("Enter start word: ", 2)
            words += [] if words[1:] else ask_words("Enter end word: ", 1)
            try:
                answering.answer_one(poser, poser.between(*words))
            except InputError as error:
                console.note(str(error))
    except (EOFError, KeyboardInterrupt) as ending:
        console.note("")
        return SOLVED if isinstance(ending, EOFError) else INTERRUPTED
