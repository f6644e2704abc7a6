"""Random programs, for comparing a compiler with CPython.

`program(seed)` is the source of a module whose `f(a, b)` is a pure, terminating function of two
ints. It is built from templates, which are Python with these holes:

    $kind     an expression of that kind
    @kind     a variable of that kind that has a value, the same one throughout the template
    ?kind     a new variable of that kind, the same one throughout the template
    `p q r`   one of these words
    $item     an int expression that may read x; $test is a bool expression that may
    $block    a few statements; in $loop they may also break and continue

Lists, tuples, sets, dicts, deques and counters hold ints, and an int may turn out to be a bool.
"words" is a list of strings, "rows" a list of lists and "table" a dict from strings to lists.
The type of a "number" or an "any" is known only when the program runs.
"""

import ast
import random
import re

# For each kind, its templates. Those on the first line end the recursion.
EXPRESSIONS = """
int: a ; b ; a ; b ; `0 1 2 3 5 7 10 255 -1 -2 -7` ; $big
    $int `+ - *` $int ; $int `+ - *` $int ; $int `& | ^` $int ; $big `+ - *` $int ; $int + $bool
    $int `// %` $divisor ; $big `// %` $divisor ; divmod($int, $divisor)[`0 1`] ; `- + ~`int($int)
    $int `<< >>` `1 3 31 62 63 64 70` ; $int `<< >>` $int % 67 ; $int ** `0 2 3` ; abs($int)
    `2 (-2) 3` ** ($int % 66) ; pow($int, $small, $divisor) ; round($int, `0 -1 -2`) ; $bool
    `min max`($int, $int) ; `min max`($ints, default=$int) ; sum(`$ints $set $frozenset`)
    len(`$str $bytes $list $set $dict $words $table`) ; $int.`bit_length bit_count`()
    `int round math.floor math.ceil`($float) ; int(str($int)) ; $int `and or` $int
    $int if $bool else $int ; `$list $tuple`.count($int) ; $str.`find rfind count`($str)
    ($list or [0])[`0 -1`] ; $dict.get($int, $int) ; $counter[$int] ; ord(($str + "é")[0])
    int.from_bytes($bytes, `"big" "little"`, signed=$bool) ; math.`gcd lcm`($int, $int)
    math.isqrt(abs($int)) ; math.comb($int % 70, $int % 35) ; math.factorial($int % 23)
    math.prod($list[:3]) ; functools.reduce(operator.`add sub xor or_`, $ints, $int)
    (lambda x, y=$int: $item - y)($int) ; weigh($int, *$tuple, scale=$int) ; euclid($int, $int)
    weigh(**{"first": $int, "shift": $int}) ; $point.`x y norm()` ; $box.size ; $color.value
    Level($int % 3) `+ * &` $int ; next(steps($int, $small), -1) ; sum($item for x in $ints)
big: `2**31 2**32 2**53 2**62 2**63 2**64 -2**62 -2**63 -2**64 10**30` `+ -` `0 1 2`
small: `0 1 2 3` ; `a b` % 4
    $int % 5
divisor: `2 3 7 -1 -2 -5` ; $big
    $int or `1 -3` ; $int | 1
step: `1 2 3 -1 -2`
    $divisor
slice: `: 1: :-1 ::-1 ::2 -2:`
    $int: ; :$int ; $int:$int ; $small::$step ; $int:$int:$step
bool: a `< <= == != >` b ; `a b` `< >= ==` `0 1 3` ; `a b` % 2 == 0 ; `True False`
    $int `< <= == != > >=` $int ; $int < $int <= $int ; $number `< == >=` $number ; not $any
    $bool `and or & | ^` $bool ; $int in `$ints $set $dict $frozenset` ; $str not in $str
    $str `< == >=` $str ; $list `< == >` $list ; $tuple `<= !=` $tuple ; $any `== !=` $any
    $set `<= < == >` `$set $frozenset` ; $set.isdisjoint($ints) ; $dict == $dict
    `any all`($test for x in $ints) ; isinstance($any, `int bool float str tuple (int,str)`)
    @any is None ; $color is Color.RED ; $box `< ==` $box ; $float.is_integer()
    $str.`isalpha isdigit islower`() ; $str.`startswith endswith`($str)
float: `0.0 -0.0 1.0 -2.0 0.5 0.1 -3.75 1e-7 1e16 2.0**53 2.0**63` ; `a b` / `2 -4 3`
    $float `+ - *` $number ; $int `+ - *` $float ; $int / $divisor ; float($int) ; -$float
    $float `/ // %` ($number or 2.5) ; round($float, `0 1 -1`) ; math.sqrt(abs($number))
    math.`copysign hypot atan2`($number, $float) ; math.`sin tanh fabs`($float)
    $complex.`real imag` ; abs($complex) ; $float ** 2 ; math.fsum([$float, $float, $int])
complex: `1j -2.5j 0j` ; complex(a, b)
    complex($number, $float) ; $complex `+ - *` `$complex $number` ; $complex / ($complex or 1j)
    $complex.conjugate() ; $complex ** 2
number: `$int $float`
    $int if $bool else $float ; `min max`($int, $float) ; $number `+ - *` $number ; abs($number)
    `2 (-2)` ** ($int % 5 - 2) ; sum([$number, $bool])
any: None ; `$int $str $float`
    `$number $bool $bytes $tuple $complex $point $color` ; $any if $bool else $any
    $any `and or` $any ; ($any, $int) ; $dict.get($int) ; Level($int % 3)
str: `"" "a" "abc" "Banana" "a,b,,c" "-12" "naïve" "Straße" "日本語" "x😀"` ; " to be " ; str(a)
    $str + $str ; $str * $small ; $str[$slice] ; `str repr`($any) ; `hex bin`($int)[:20]
    $str.`upper lower title strip swapcase`() ; $str[:9].replace($str, $str[:3])
    $str[:2].join($words) ; $str.`zfill center rjust`($int % 9) ; $color.name ; "%s:%d" % ($any, a)
    f"{@int:`d 5 +04d x , _b`}|{@str!r}" ; f"{@float:`.2f g 9.1e`}" ; f"<{@any}>" ; f"{a}{b:>3}"
    chr($int % 900 + 32) ; $bytes.`hex() decode("latin-1")` ; $str.partition("a")[`0 2`]
bytes: `b"" b"abc" b"\\x00\\xff" b"a,b"`
    $str.encode() ; $bytes + $bytes ; $bytes[$slice] ; bytes(x % 256 for x in $ints)
    ($int % 2**64).to_bytes(8, "little") ; $bytes.`upper() strip(b"a") replace(b"a",b"")`
tuple: () ; (a, b) ; ($int,) ; ($int, $int, $int)
    tuple($ints) ; $tuple + $tuple ; $tuple[$slice] ; (*$ints, $int) ; divmod($int, $divisor)
    $tuple * $small ; tuple($point) ; max(enumerate($ints), key=lambda p: p[1], default=())
list: [] ; [a, b, 1] ; [$int, $int] ; [3, a, -1, b, 3] ; list(range($small, 6))
    list($ints) ; $list + $list ; $list[$slice] ; $list * $small ; sorted(`$ints $set $frozenset`)
    [$item for x in $ints] ; [$item for x in $ints if $test] ; [x for row in $rows for x in row]
    sorted($ints, key=lambda x: $item, reverse=$bool) ; list(map(lambda x: $item, $ints))
    list(filter(lambda x: $test, $ints)) ; [x `+ &` y for x, y in zip($ints, $ints)]
    list(reversed($list)) ; list(steps($int, $small)) ; list(itertools.accumulate($ints))
    list(itertools.chain($ints, $ints)) ; list(itertools.islice(itertools.count($int), $small))
    [x - y for x, y in itertools.`pairwise($ints) product($tuple[:3],(a,b))`]
    ($rows or [[]])[`0 -1`] ; $table.get($str, $list) ; $box.items ; list($dict.`keys values`())
ints: `$list $tuple`[:6] ; range($small)
    `$list $tuple $bytes`[:6] ; range($int % 7 - 3, $int % 7 - 3, $step) ; list($deque)
set: {a, b} ; set() ; {$int, 8, 1, $int}
    set($ints) ; $set `| & - ^` `$set $frozenset` ; {$item for x in $ints} ; $dict.keys() & $set
    $set.`union intersection difference symmetric_difference`($ints) ; $set.copy()
frozenset: frozenset((a, b, 16))
    frozenset(`$ints $set`) ; $frozenset `| & - ^` $set
dict: {} ; {a: b, 1: 2} ; {$int: $int, $int: $int}
    {x: $item for x in $ints} ; dict(zip($ints, $ints)) ; dict(enumerate($ints)) ; $dict | $dict
    {**$dict, $int: $int} ; dict.fromkeys($ints, $int) ; dict($counter.most_common(2))
words: ["b", $str, "a"]
    $str.split(`"," "a" None`)[:5] ; list($str[:5]) ; sorted($words, key=`len str.lower None`)
    list(map(str, $ints)) ; $words[$slice] ; list($table) ; sorted(set($words))
rows: [$list, $list]
    [$list] * $small ; [[$item, x] for x in $ints] ; sorted($rows) ; list($table.values())
    [list(p) for p in itertools.`combinations permutations`($tuple[:3], 2)]
    [list(run) for _, run in itertools.groupby($ints, lambda x: $test)] ; $rows[$slice]
table: {"a": $list, $str: []}
    dict(zip($words, $rows)) ; {word: $list for word in $words} ; $table | $table
deque: collections.deque($ints, `3 6`)
counter: collections.Counter($ints)
    $counter `+ - | &` $counter
point: Point(a, b) ; Point($int)
    Point(y=$int, x=$int) ; $point._replace(`x y`=$int) ; Point(*divmod($int, $divisor))
box: Box($int)
    Box($int, $list) ; dataclasses.replace($box, size=$int)
color: Color.`RED GREEN BLUE`
    Color($int % 3 + 1) ; list(Color)[$int % 3]
"""

# Only some programs use these statements, whose results depend on the order of a set.
SET_ORDER = """
?list = list(`$set $frozenset`) ; ?int = next(iter($set), -1) ; ?int = @set.pop() if @set else 0
?int = `min max`($set, key=lambda x: x % 2, default=0) ; ?list = [$item for x in $set]
?str = str(@set) ; ?tuple = (*$frozenset, *@set) ; ?dict = dict(enumerate($set))
"""

SIMPLE = """
@int `+= -= ^= |= &=` $int ; @int `//= %=` $divisor ; @int `<<= >>= *=` $small ; a, b = b, a
@float `+= -=` $number ; @str += $str[:3] ; @tuple += ($int,) ; ?int, *?list = $int, *$ints
?list = @list ; ?set = @set ; ?dict = @dict ; ?rows = [@list, $list, @list]
@any = `$number $str[:9] $tuple[:3] $bool None`
@list.append($int) ; @list.extend($ints) ; @list += $ints ; @list.insert($int % 9 - 4, $int)
@list.`sort() reverse() sort(key=abs) clear()` ; del @list[$slice] ; @list[$small:$int] = $ints
?int = @list.pop() if @list else $int ; @set.`add discard`($int) ; @set `|= &= -= ^=` $set
@set.`update difference_update`($ints) ; @dict[$int] = $int ; @dict.update($dict)
?int = @dict.`pop setdefault`($int, $int) ; @table.setdefault($str, []).append($int)
@rows.append(@list) ; @words.append($str[:9]) ; @deque.`append appendleft`($int)
@deque.rotate($int % 7 - 3) ; @counter[$int] += $small ; @counter.update($ints)
@box.grow($int) ; @box.size -= $int ; ?int = @box.grow($int).size
"""

# These often raise, so they are mostly put inside a try.
RISKY = """
@int = $int `// %` $small ; @int = `$list $tuple $bytes $dict`[$int] ; @int = int($str)
@list[$int] = $int ; `@list @set`.remove($int) ; del @dict[$int] ; @int = $list.index($int)
@str = str($any `+ - <` $any)[:30] ; @float = math.`sqrt log`($number) ; a, b = $ints
@color = Color($int) ; @str = $bytes.decode() ; @int = 1 << $int % 9 - 4 ; @int = max($ints)
"""

COMPOUND = """
if $bool: $block

if $bool: $block
elif $any: $block
else: $block

?any = $any
if (?int := $int) `> ==` $int:
    ?any = `$str $float $tuple`
else: $block

for ?int in $ints: $loop

for ?int, ?str in `enumerate($words[:4]) zip($ints,$str)`: $loop
else: $block

?count = $small
while ?count < 5 and $bool:
    ?count += 1
    if `True $bool`: $loop
else: $block

?number = $int
for x in $ints:
    ?number = ?number / 2 if $test else int(?number) + x

for ?list in $rows[:3]:
    ?list.append($int)

try:
    $risky
except (ArithmeticError, LookupError, TypeError, ValueError) as error:
    @str = type(error).__name__

try:
    if $bool: $block
    $risky
except `ValueError LookupError ZeroDivisionError`: $block
except Exception: $block
else: $block
finally:
    @list.append($int)

match $any:
    case None | 0 | "": $block
    case int(?int) if $bool: $block
    case str() | float() | Color.RED: $block
    case Point(x=?int2) | (_, int(?int2)): $block

match `$list $tuple`:
    case [] | [_]: $block
    case [?int, *?list] if $bool: $block
    case _: $block

def ?function(x):
    nonlocal @int
    @int = (@int + $item) % `7 -1000 $big`
    return @int
?list = [?function(x) for x in $ints]

def ?function(x, depth=3):
    if depth == 0 or $test:
        return `$item $number`
    return ?function($item % 1000, depth=depth - 1) `+ -` x
?number = ?function($int)

def ?function(*values):
    for x in values:
        if $test:
            yield $item
    yield from $ints
?iterator = ?function(*$ints)
?int, ?list = next(?iterator, 0), list(?iterator)

?groups = collections.defaultdict(list)
for x in $ints:
    ?groups[str($item % 3)].append(x)
?table = dict(?groups)
"""

HELPERS = {
    "Point": """class Point(typing.NamedTuple):
    x: int
    y: int = 0
    def norm(self):
        return abs(self.x) + abs(self.y)""",
    "Box": """@dataclasses.dataclass(order=True)
class Box:
    size: int
    items: list = dataclasses.field(default_factory=list)
    def grow(self, item):
        self.size += 1
        self.items.append(item)
        return self""",
    "Color": "class Color(enum.Enum):\n    RED = 1\n    GREEN = 2\n    BLUE = 3",
    "Level": "class Level(enum.IntEnum):\n    LOW = 0\n    MIDDLE = 1\n    HIGH = 2",
    "euclid": """def euclid(x, y, fuel=20):
    return euclid(y, x % y, fuel - 1) if y and fuel else x""",
    "weigh": """def weigh(first, *rest, scale=2, **others):
    return first * scale + sum(rest) - sum(others.values())""",
    "steps": """def steps(x, count):
    for _ in range(count):
        x = 3 * x + 1 if x % 2 else x // 2
        yield x""",
}
MODULES = "collections dataclasses enum functools itertools math operator typing"

# What keeps a variable small when it is given a new value, which may happen in a loop.
LIMITS = {"int": " % $divisor", "float": " % 1e6", "bool": "", "set": "", "dict": "", "color": ""}
LIMITS |= dict.fromkeys(["str", "bytes", "tuple", "list", "words"], "[:12]")
# In a loop, these could double the length of an int on every pass, so they are cut down.
MULTIPLYING = re.compile(r" \*\*? |lcm|prod|weigh")
HOLE = re.compile(r"([$@?])([a-z]+)(\d?)")
STATEMENT = re.compile(r"    (?! |elif |else:|except |finally:)")
PRIMARY = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.Constant, ast.JoinedStr, ast.Tuple)
PRIMARY += (ast.List, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp)


def split(text):
    return re.split(r" ; |\n\s*", text.strip())


LEAVES, BRANCHES = {}, {}
for _kind, _first, _rest in re.findall(r"^(\w+): (.*)((?:\n .*)*)", EXPRESSIONS, re.MULTILINE):
    LEAVES[_kind], BRANCHES[_kind] = split(_first), split(_rest or _first)
KINDS = [
    kind for kind in LEAVES if kind not in ("big", "small", "divisor", "step", "slice", "ints")
]
KINDS += ["int"] * 6 + ["list", "str", "float", "set", "dict", "any"]


class Writer:
    """Writes the body of f, keeping track of the variables that are sure to have a value."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.lines = []
        self.scope = [("int", "a", 1), ("int", "b", 1)]  # Kind, name and level of indentation.
        self.count = 0
        self.in_loop = False

    def variables(self, kind):
        return [name for its_kind, name, _ in self.scope if its_kind == kind]

    def choose_words(self, template):
        return re.sub(r"`(.*?)`", lambda match: self.random.choice(match[1].split()), template)

    def expression(self, kind, depth):
        if kind in ("item", "test"):
            self.scope.append(("int", "x", 0))
            forms = "x `+ - * ^` $int ; $int" if kind == "item" else "x `< != >` $int ; x % 2 == 0"
            text = self.expand(self.random.choice(split(forms)), kind, depth)
            self.scope.pop()
            return text
        if self.variables(kind) and self.random.random() < (0.15 if depth > 0 else 0.7):
            return self.random.choice(self.variables(kind))
        while True:
            template = self.random.choice((BRANCHES if depth > 0 else LEAVES)[kind])
            if all(self.variables(needed) for needed in re.findall(r"@([a-z]+)", template)):
                return self.expand(template, kind, depth - 1)

    def expand(self, template, kind, depth):
        template = self.choose_words(template)
        if self.in_loop and kind in ("int", "item") and MULTIPLYING.search(template):
            template = f"({template}) % $big"
        return self.fill(template, depth, {})

    def fill(self, template, depth, names):
        """Fill the holes of one line. `names` has the variables that the template has chosen."""

        def replace(match):
            sign, kind, _ = match.groups()
            if sign == "@" and match[0] not in names:
                names[match[0]] = self.random.choice(self.variables(kind))
            if sign == "?" and match[0] not in names:
                self.count += 1
                names[match[0]] = f"{kind}_{self.count}"
            if sign != "$":
                return names[match[0]]
            text = self.expression(kind, depth - (self.random.random() < 0.3))
            before, after = template[: match.start()], template[match.end() :]
            alone = before.endswith(("(", "[", ", ", " = ")) and after[:1] in ("", ")", "]", ",")
            if alone or kind == "slice":
                return text
            primary = isinstance(ast.parse(text, mode="eval").body, PRIMARY)
            return text if primary and not (text[0].isdigit() and after[:1] == ".") else f"({text})"

        return HOLE.sub(replace, template)

    def write(self, template, level, in_loop=False):
        template = template.replace("$risky", self.random.choice(split(RISKY)))
        template, names = self.choose_words(template), {}
        self.leave(level)
        for kind in re.findall(r"@([a-z]+)", template):
            if not self.variables(kind):
                self.write(f"?{kind} = ${kind}", level, in_loop)
            names[f"@{kind}"] = self.random.choice(self.variables(kind))
        for line in template.splitlines():
            here = level + (len(line) - len(line.lstrip())) // 4
            line, body = re.fullmatch(r" *(.*?)(?: \$(block|loop))?", line).groups()
            self.leave(here)
            self.in_loop = in_loop
            self.lines.append("    " * here + self.fill(line, 2 if here == 1 else 1, names))
            for hole, kind in re.findall(r"(\?([a-z]+)\d?)", line):
                if names[hole] not in self.variables(kind):
                    self.scope.append((kind, names[hole], here + line.endswith(":")))
            if body:
                for _ in range(self.random.choice((1, 1, 2))):
                    self.statement(here + 1, in_loop or body == "loop")
        self.leave(level)

    def leave(self, level):
        """Forget the variables of blocks that are deeper than this level."""
        self.scope = [variable for variable in self.scope if variable[2] <= level]

    def statement(self, level, in_loop=False):
        roll = self.random.random()
        if roll < {1: 0.25, 2: 0.1}.get(level, 0):
            template = self.random.choice(COMPOUND.strip().split("\n\n"))
        elif in_loop and roll < 0.3:
            template = "if $bool:\n    `break continue`"
        elif roll > 0.995:
            template = "$risky"
        elif roll > 0.68:
            template = self.random.choice(split(SIMPLE))
        elif level == 1:
            template = "?{0} = ${0}".format(self.random.choice(KINDS))
        else:
            kind = self.random.choice([kind for kind, _, _ in self.scope if kind in LIMITS])
            template = f"@{kind} = ${kind}{LIMITS[kind]}"
        self.write(template, level, in_loop)

    def function(self):
        count = self.random.randint(7, 12)
        ordered = self.random.sample(range(2, 7), 2) if self.random.random() < 0.2 else []
        while (written := sum(bool(STATEMENT.match(line)) for line in self.lines)) < count:
            self.statement(1)
            while ordered and written >= min(ordered):
                ordered.remove(min(ordered))
                self.write(self.random.choice(split(SET_ORDER)), 1)
        names = [name for kind, name, _ in self.scope if kind in KINDS]
        return "\n".join(["def f(a, b):", *self.lines, f"    return ({', '.join(names)})"])


def program(seed: int) -> str:
    """The source of a module that defines f(a, b). It depends on nothing but the seed."""
    function = Writer(seed).function()
    helpers = [text for name, text in HELPERS.items() if re.search(rf"\b{name}\b", function)]
    body = "\n\n\n".join([*helpers, function])
    imports = "".join(f"import {name}\n" for name in MODULES.split() if f"{name}." in body)
    return f"{imports}\n\n{body}\n".lstrip()
