"""The tabletop companion.

Every module in this package is private and may change. Programs use the command line, the HTTP
API and the file formats, which docs/compatibility.md lists.
"""

__all__: list[str] = []
