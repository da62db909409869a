name: references
summary: Finds links, paths and names that a move, a rename or a removal has left behind
rules:
  - id: broken-link
    summary: A link leads to a file or a heading that is there
    help: >
      A reader who follows the link gets an error, or the top of a long page. Point it to where the
      file or the heading is now, or take it out.
    severity: warning
    references: links
    examples:
      before: {README.md: "See the [guide](docs/guide.md).", docs/guide.md: "# Guide"}
      bad: {README.md: "See the [guide](docs/guide.md).", docs/usage.md: "# Guide"}
      good: {README.md: "See the [guide](docs/usage.md).", docs/usage.md: "# Guide"}

  - id: stale-path
    summary: No guide, comment or config names a path that was moved or deleted
    help: >
      The line is as it was before the path went, so whoever moved or deleted it overlooked this
      mention. Where the file was moved, the unsafe fix writes its new path. Otherwise rewrite the
      line, or say in it that the path is a former one.
    severity: warning
    references: paths
    examples:
      before: {README.md: "Run `tools/seed.py` once.", tools/seed.py: "print(1)"}
      bad: {README.md: "Run `tools/seed.py` once.", tools/fill.py: "print(1)"}
      good: {README.md: "Run `tools/fill.py` once.", tools/fill.py: "print(1)"}

  - id: stale-name
    summary: No guide or comment names a function, type or constant that is gone
    help: >
      The line is as it was before the name went, and no code has the name now. People and coding
      agents will look for it in vain. Write the new name, or rewrite the line. There is no fix,
      since a successor is a guess and the words around the name may be out of date too.
    severity: warning
    references: names
    examples:
      before: {README.md: "Prices come from `load_prices`.", shop.py: "def load_prices(): pass"}
      bad: {README.md: "Prices come from `load_prices`.", shop.py: "def read_prices(): pass"}
      good: {README.md: "Prices come from `read_prices`.", shop.py: "def read_prices(): pass"}
