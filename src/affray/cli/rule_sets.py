"""affray rules."""

from pathlib import Path
from typing import Annotated

import typer

from affray.cli.flags import Json, Options, chosen
from affray.cli.screen import Screen, print_json
from affray.files.node import Node, Vocabulary
from affray.files.yaml_file import write_text
from affray.rules import reference, schema, sources, starter
from affray.rules.reader import load_rules
from affray.words import printable

app = typer.Typer(help="List, show, check and start rule sets.", no_args_is_help=True, rich_markup_mode=None)
Reference = Annotated[str, typer.Argument(metavar="RULES", help="A built-in rule set, or a rule file.")]


@app.command("list")
def list_rules(as_json: Json = False) -> None:
    """List the built-in rule sets."""
    found = [load_rules(Node(text=name), Path()) for name in sources.built_in()]
    if as_json:
        print_json([{"name": each.name, "about": each.about, "options": each.options} for each in found])
    else:
        Screen().columns([(each.name, each.about) for each in found])


@app.command()
def show(rules: Reference, as_json: Json = False) -> None:
    """Print a rule set. One that extends another is printed whole, as it is played."""
    source = load_rules(Node(text=rules), Path()).source
    path = sources.locate(Node(text=rules), Path())
    if as_json:
        print_json(source)
    else:
        text = path.read_text(encoding="utf-8") if path in sources.built_in().values() else write_text(source)
        print(*map(printable, text.splitlines()), sep="\n", flush=True)


@app.command()
def check(
    rules: Annotated[str, typer.Argument(metavar="RULES", help="A built-in rule set, a rule file or an encounter.")],
    encounter: Annotated[str | None, typer.Argument(help="An encounter to check under those rules.")] = None,
    options: Options = None,
    as_json: Json = False,
) -> None:
    """List what is wrong or doubtful in a rule file, and run its examples."""
    from affray.review import review  # here, because it needs numpy

    report = review(rules, encounter, chosen(options))
    if as_json:
        print_json(report.plain())
    else:
        print(report, flush=True)
    raise typer.Exit(2 if report.faults else 0)


@app.command("schema")
def print_schema() -> None:
    """Print the JSON Schema of rule files, for editors."""
    print(schema.schema_text(), flush=True)


@app.command("keys")
def print_keys(
    section: Annotated[str | None, typer.Argument(help="Only this part, such as pool, item or triggers.")] = None,
) -> None:
    """List the keys of a rule file, with what each means."""
    found, screen = reference.sections(), Screen()
    plurals = {f"{title}s": title for title in found}
    titles = list(found) if section is None else [Vocabulary("section", found, plurals).find(section)]
    for title in titles:
        about, rows = found[title]
        if title != titles[0]:
            screen.hint("")
        screen.hint(title.capitalize(), "bold")
        if about:
            screen.hint(about, "")
        screen.columns(rows)


@app.command()
def new(
    file: Annotated[Path, typer.Argument(help="The rule file to write, such as house.yaml.")],
    base: Annotated[str | None, typer.Option("--from", "--extends", metavar="RULES", help="What to build on.")] = None,
) -> None:
    """Write a commented rule set to start from, or with --from, house rules."""
    file = file if file.suffix else file.parent / f"{file.name}.yaml"
    written_schema, screen = starter.start(file, base), Screen()
    screen.hint(f"Wrote {file}. To play by it, put this in an encounter beside it: rules: {file.name}", "")
    if written_schema:
        screen.hint(f"Also wrote {written_schema}, which lets an editor complete and explain the keys.", "")
        screen.hint("Affray does not read it, so you can delete it.", "")
