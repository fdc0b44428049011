"""What to say of an exception that ends a script: where it arose, and whether Python 2 is the cause."""

from __future__ import annotations

import os
import re
import traceback

# Lines that only Python 2 compiles: print and exec as statements, the old except and raise, backquotes, <>,
# long literals, raw Unicode, and tuples among parameters.
_OLD_SYNTAX = re.compile(
    r"""(^|:)\s*(print|exec)\s+[^\s(=] | ^\s*except\s.*,\s*\w+\s*: | \braise\s+[\w.]+\s*, | `.+` | <>
    | \b(\d+|0x[\da-fA-F]+)[lL]\b | \bur["'] | \blambda\s*\( | \bdef\s+\w+\(([^=]*,)?\s*\(""",
    re.VERBOSE,
)
# What Python 3 says of the names and the habits that it dropped.
_OLD_HABITS = re.compile(
    r"""name\ '(xrange|raw_input|unicode|unichr|basestring|long|reduce|cmp|execfile|reload|file|apply)'\ is\ not
    | no\ attribute\ '(has_key|iter(items|keys|values)|clock|maxint|izip|imap|ifilter|letters|lowercase|uppercase)'
    | module\ 'string'\ has\ no | from\ 'string' | cannot\ import\ name\ '(clock|izip|imap|ifilter|maxint)'
    | No\ module\ named\ '(urllib2|cPickle|c?StringIO|Tkinter|ConfigParser|Queue|sets|md5|httplib|commands)'
    | '(dict_keys|dict_values|dict_items|map|filter|zip|range)'\ object\ (is\ not\ subscriptable|has\ no|does\ not)
    | object\ of\ type\ '(map|filter|zip)'\ has\ no\ len | 'cmp'\ is\ an\ invalid""",
    re.VERBOSE,
)
_FLOAT_FOR_INTEGER = re.compile(r"the float \S|'float' object cannot be interpreted|integers.*not float")


def _is_python_2(error: BaseException) -> bool:
    if isinstance(error, SyntaxError):
        is_old_octal = "leading zeros" in error.msg
        return is_old_octal or isinstance(error, TabError) or bool(_OLD_SYNTAX.search(error.text or ""))
    return bool(_OLD_HABITS.search(str(error)))


def described(error: BaseException, script: str) -> str:
    """Starts with the script's own line, and then the module's if it arose in one."""
    places = [(frame.filename, frame.lineno) for frame in traceback.extract_tb(error.__traceback__)[1:]]
    cause = f"{type(error).__name__}: {error}".removesuffix(": ")
    if isinstance(error, SyntaxError):
        places.append((error.filename or script, error.lineno))
        cause = f"{type(error).__name__}: {error.msg}"
    elif isinstance(error, RuntimeError) and re.match(r"g\.|[^:]+:\d+: ", str(error)):
        # It is the interface's, or that of a script which this one opened.
        cause = str(error)
    own = [place for place in places if place[0] == script][-1:]
    shown = own + [place for place in places[-1:] if place[0] != script]
    message = "".join(f"{os.path.basename(file)}:{line}: " for file, line in shown) + cause

    culprit = shown[-1][0] if shown else script
    if _is_python_2(error) and f"{os.sep}glife{os.sep}" in culprit:
        folder = os.path.dirname(culprit)
        return (
            f"{message}\n{folder} is written for Python 2. Name the folder of Golly 4 or later with --library"
        )
    if _is_python_2(error):
        return f"{message}\n{os.path.basename(culprit)} seems to be written for Python 2, and only Python 3 is run"
    if isinstance(error, ModuleNotFoundError) and error.name == "glife":
        return f"{message}\nglife is part of Golly: install version 4 or later, or name its folder with --library"
    if _FLOAT_FOR_INTEGER.search(str(error)):
        return f"{message}\nIf the script was written for Python 2, it may have / where Python 3 needs //"
    return message
