"""How tightly S's operators bind. A larger number binds tighter."""

_LEVELS = {
    2: ["="],
    3: ["<-", "<<-"],
    4: ["->", "->>"],
    5: ["~"],
    6: ["|", "||"],
    7: ["&", "&&"],
    9: ["==", "!=", "<", "<=", ">", ">="],
    10: ["+", "-"],
    11: ["*", "/"],
    12: ["%%", "|>"],
    13: [":"],
    15: ["^"],
}
INFIX = {operator: level for level, operators in _LEVELS.items() for operator in operators}
PREFIX = {"?": 1, "~": 5, "!": 8, "+": 14, "-": 14}
POSTFIX = 16

ASSIGNMENTS = frozenset(["=", "<-", "<<-"])
COMPARISONS = frozenset(_LEVELS[9])
RIGHT_TO_LEFT = ASSIGNMENTS | {"^"}
CHAINED = frozenset(["~", "|", "||", "&", "&&", "+", "-", "*", "/", ":"])


def infix_level(operator: str) -> int:
    """How tightly a binary operator binds; 0 for any other name."""
    if len(operator) > 1 and operator[0] == operator[-1] == "%":
        return INFIX["%%"]
    return INFIX.get(operator, 0)
