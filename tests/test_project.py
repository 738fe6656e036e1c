"""The project as a whole: its layers, its package and its manual."""

import ast
import doctest
import json
import re
import shlex
import subprocess
import sys
import zipfile
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import click
import pytest
from hatchling.builders.wheel import WheelBuilder

import advisor
from advisor.game.record import read_game
from yahtzee_tui import __version__
from yahtzee_tui.cli import yahtzee as command_line

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
ROOMS = ("table", "setup", "learn", "records", "calculator", "friends")


def text_of(name):
    return (ROOT / name).read_text(encoding="utf-8")


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL)


def imports_of(path):
    package = ".".join(path.parent.relative_to(ROOT).parts)
    for node in ast.walk(ast.parse(text_of(path))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            module = resolve_name("." * node.level + (node.module or ""), package)
            yield from (f"{module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("advisor", r"textual|rich|click|yahtzee_tui"),
        ("advisor/rules", r"advisor\.(?!rules|errors)"),
        ("advisor/game", r"advisor\.(?!game|rules|errors)"),
        ("advisor/paper", r"advisor\.(?!paper|game|rules|errors|progress)"),
        ("advisor/odds", r"advisor\.(?!odds|rules|errors|progress)"),
        ("advisor/solver", r"advisor\.(advice|bots|game|learn)"),
        ("advisor/advice", r"advisor\.(bots|learn)"),
        ("advisor/bots", r"advisor\.learn"),
        ("yahtzee_tui/store", r"textual|yahtzee_tui\.(?!store)"),
        ("yahtzee_tui/text", r"textual|yahtzee_tui\.(cli|tui|plain|session|remote|view)"),
        ("yahtzee_tui/view", r"textual|yahtzee_tui\.(cli|tui|plain|session|remote|store)"),
        ("yahtzee_tui/session", r"textual|yahtzee_tui\.(cli|tui|plain|remote)"),
        ("yahtzee_tui/remote", r"textual\.|yahtzee_tui\.(cli|tui|plain)"),
        ("yahtzee_tui/plain", r"textual|yahtzee_tui\.(cli|tui)"),
        ("yahtzee_tui/tui", r"yahtzee_tui\.(cli|plain)"),
        *((f"yahtzee_tui/tui/{room}", r"yahtzee_tui\.tui\.app") for room in ROOMS),
        ("yahtzee_tui/tui/table/widgets", r"yahtzee_tui\.(store|session|tui\.(?!widgets|table\.widgets))"),
        ("yahtzee_tui/tui/widgets", r"yahtzee_tui\.(store|session|tui\.(?!widgets))"),
    ],
)
def test_imports_run_one_way(folder, barred):
    imported = {name for path in (ROOT / folder).rglob("*.py") for name in imports_of(path)}
    assert imported
    assert not [name for name in imported if re.match(barred, name)]


@pytest.mark.parametrize("folder", ["yahtzee_tui/tui/table", "yahtzee_tui/plain"])
def test_the_table_and_plain_mode_import_no_solver_and_no_events(folder):
    engine = {
        name
        for path in (ROOT / folder).rglob("*.py")
        for name in imports_of(path)
        if name.startswith("advisor")
    }
    values = r"advisor\.(\w+Error|Hold|Score|errors\.|progress\.|rules\.|advice\.words\.|game\.seats\.)"
    others = {name for name in engine if not re.match(values, name)}
    assert others <= {"advisor.game.events.Goal", "advisor.game.events.read_target", "advisor.game.game.Game"}


def module_imports():
    """Return the modules that each module imports, wherever in its file it does so."""
    paths = [path for package in ("advisor", "yahtzee_tui") for path in (ROOT / package).rglob("*.py")]
    modules = {
        ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__"): path
        for path in paths
    }
    return {
        module: {name if name in modules else name.rpartition(".")[0] for name in imports_of(path)}
        & modules.keys()
        for module, path in modules.items()
    }


def test_no_files_import_each_other_in_a_circle():
    graph = module_imports()
    assert "yahtzee_tui.view.model" in graph["yahtzee_tui.session.session"]
    TopologicalSorter(graph).prepare()  # This raises an error that names the circle.


def test_only_two_rooms_import_another_and_that_is_the_table():
    def rooms_of(modules):
        return {room for room in ROOMS for module in modules if module.startswith(f"yahtzee_tui.tui.{room}.")}

    graph = {room: set() for room in ROOMS}
    for module, imported in module_imports().items():
        for room in rooms_of([module]):
            graph[room] |= rooms_of(imported) - {room}
    assert {room: others for room, others in graph.items() if others} == {
        "learn": {"table"},
        "friends": {"table"},
    }


def test_the_wheel_plays_a_game_outside_the_checkout_without_loading_textual(tmp_path, warm_home):
    [wheel] = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    entry_points = (tmp_path / f"yahtzee_tui-{__version__}.dist-info/entry_points.txt").read_text()
    module, function = re.search(r"yahtzee = (.+):(.+)", entry_points).groups()
    script = (
        f"import sys, advisor, {module} as entry; entry.{function}();"
        "print(advisor.__file__, entry.__file__, 'textual' in sys.modules, sep='\\n')"
    )
    command = [sys.executable, "-c", script, "play", "--plain", "--seed", "1"]
    ran = subprocess.run(command, input="a\n" * 60, cwd=tmp_path, text=True, capture_output=True, check=True)
    *_, engine, game, loaded_textual = ran.stdout.splitlines()
    assert "Game over" in ran.stdout
    assert (tmp_path / "yahtzee_tui/remote/page/static/index.html").exists()
    assert (tmp_path / "yahtzee_tui/remote/page/templates/table.html").exists()
    assert (Path(engine).parent.parent, Path(game).parent.parent) == (tmp_path, tmp_path)
    assert loaded_textual == "False"
    assert (tmp_path / "advisor/py.typed").exists()


def test_ci_runs_the_readmes_test_command():
    [command] = [block.strip() for block in blocks("README.md", "sh") if "pytest" in block]
    assert command in text_of(".ci/run")


@pytest.mark.parametrize("page", ["README.md", "docs/reference/commands.md", "docs/guide/playing.md"])
def test_the_command_line_examples_print_what_they_show(yahtzee, page):
    examples = [each for block in blocks(page, "console") for each in block.split("$ yahtzee ")[1:]]
    assert examples
    for example in examples:
        command, shown = example.split("\n", 1)
        pattern = ".*".join(map(re.escape, shown.split("…\n")))
        assert re.fullmatch(pattern, yahtzee(*shlex.split(command)).out, re.DOTALL), command


def test_the_api_page_runs_and_names_everything_public():
    result = doctest.testfile(str(ROOT / "docs/reference/api.md"), module_relative=False, encoding="utf-8")
    assert (result.failed, result.attempted > 0) == (0, True)
    assert not [name for name in advisor.__all__ if f"`{name}" not in text_of("docs/reference/api.md")]


def test_every_command_and_option_is_in_the_manual():
    manual = text_of("docs/reference/commands.md")
    context = click.Context(command_line)
    for name in command_line.list_commands(context):
        command = command_line.get_command(context, name)
        assert f"yahtzee {name}" in manual
        assert not [
            flag for each in command.params for flag in each.opts if flag[0] == "-" and flag not in manual
        ]


def test_help_explains_every_option():
    context = click.Context(command_line)
    for name in command_line.list_commands(context):
        options = (
            each for each in command_line.get_command(context, name).params if isinstance(each, click.Option)
        )
        assert not [each.opts for each in options if not each.help], name


def test_the_example_game_is_legal():
    [example] = blocks("docs/reference/files.md", "json")
    assert len(read_game(example.encode()).events) == len(json.loads(example)["events"])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        target = page.parent / file if file else page
        headings = re.findall(r"^#+ (.+)", text_of(target), re.MULTILINE)
        assert not anchor or anchor in [heading.lower().replace(" ", "-") for heading in headings]


@pytest.mark.slow
def test_the_pictures_are_of_todays_app(tmp_path):
    subprocess.run([sys.executable, ROOT / "docs/development/screenshot.py", tmp_path], check=True)

    def words(picture):
        return "".join(re.findall(r">([^<]*)</text>", text_of(picture)))

    for name, sign in (("table.svg", "Advice"), ("review.svg", "blunder")):
        assert sign in words(f"docs/pictures/{name}")
        assert words(tmp_path / name) == words(f"docs/pictures/{name}")
