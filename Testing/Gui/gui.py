"""Drives ParaView's real window under Xvfb, through its player of recorded events."""

import ast
import os
from pathlib import Path
from xml.etree import ElementTree

from Support.commands import run_paraview

WITH_SERVER = str(Path(__file__).with_name("with-server"))
WINDOW = "pqClientMainWindow"
PANEL = (
    f"{WINDOW}/propertiesDock/propertiesPanel/scrollArea/qt_scrollarea_viewport/"
    "scrollAreaWidgetContents/PropertiesFrame/ProxyPanel"
)
FORM = "scrollArea/qt_scrollarea_viewport/Container/ProxyWidget"


class Gui:
    """Collects what a user does; `play` then does it all in one run of ParaView.

    A remote one is connected to a pvserver on 2 ranks.
    """

    def __init__(self, folder: Path, remote: bool = False) -> None:
        self.folder = folder
        self.remote = remote
        self._events = ElementTree.Element("pqevents")
        self._seen = folder / "seen.txt"
        self.menu("menu_View", "Python Shell")

    def event(self, widget: str, command: str = "activate", arguments: object = "") -> None:
        attributes = {"object": widget, "command": command, "arguments": str(arguments)}
        ElementTree.SubElement(self._events, "pqevent", attributes)

    def expect(self, widget: str, attribute: str, value: object) -> None:
        """Fails the run unless a Qt property of the widget has this value."""
        attributes = {"object": widget, "property": attribute, "arguments": str(value)}
        ElementTree.SubElement(self._events, "pqcheck", attributes)

    def menu(self, menu: str, action: str, submenu: str = "") -> None:
        self.event(f"{WINDOW}/menubar", arguments=menu)
        self.event(f"{WINDOW}/menubar/{menu}/{submenu}".rstrip("/"), arguments=action)

    def choose_file(self, action: str, dialog: str, path: Path) -> None:
        self.menu("menu_File", action)
        self.event(f"{WINDOW}/{dialog}", "filesSelected", path)

    def open(self, path: Path, reader: str = "") -> None:
        """File > Open, then Apply. A series goes by the dialog's name for it, such as step_..h5.

        `reader` is the reader to choose where, from 5.12 on, ParaView also offers its own.
        """
        self.choose_file("actionFileOpen", "FileOpenDialog", path)
        if reader and "paraview-5.11" not in os.environ["SIMHDF_PLUGIN"]:
            dialog = f"{WINDOW}/pqSelectReaderDialog"
            self.event(f"{dialog}/listWidget", "currentChangedbyItemName", reader)
            self.event(f"{dialog}/okButton")
        self.apply()

    def save_data(self, path: Path) -> None:
        self.choose_file("actionFileSaveData", "FileSaveDialog", path)
        self.event(f"{WINDOW}/WriterSettingsDialog/widget/OKButton")

    def tick(self, check_list: str, row: int, checked: bool) -> None:
        widget = f"{PANEL}/{check_list}/ArraySelectionWidget"
        self.event(widget, "setCheckState", f"{row}.0,{2 if checked else 0}")

    def apply(self) -> None:
        self.event(f"{WINDOW}/propertiesDock/propertiesPanel/Accept")

    def delete(self) -> None:
        self.event(f"{WINDOW}/propertiesDock/propertiesPanel/Delete")

    def animate(self, button: str) -> None:
        self.event(f"{WINDOW}/VCRToolbar/actionVCR{button}")

    def python(self, line: str) -> None:
        self.event(f"{WINDOW}/pythonShellDock/pythonShell/consoleWidget", "executeCommand", line)

    def look(self, name: str, expression: str) -> None:
        """Notes a value from the Python shell, for `play` to return. `s` is the active source."""
        self.python(
            f"s = GetActiveSource(); print(repr(({name!r}, {expression})), "
            f"file=open({str(self._seen)!r}, 'a', buffering=1))"
        )

    def screenshot(self, name: str) -> None:
        """Saves the screen in the folder SIMHDF_SCREENSHOTS, if set: needs xdotool and import."""
        if folder := os.environ.get("SIMHDF_SCREENSHOTS"):
            enlarge = "xdotool search --onlyvisible --name ^ParaView windowsize 1500 1300"
            for command in (enlarge, f"import -window root {folder}/{name}.png"):
                self.python(f"import os; os.system({command!r})")
                self.event(WINDOW, "pause", 1000)

    def play(self, expected_error: str | None = None) -> dict[str, object]:
        """Gives the values noted by `look`. Any other message from ParaView fails the test."""
        script = self.folder / "events.xml"
        ElementTree.ElementTree(self._events).write(script, encoding="utf-8")
        command = ["paraview", "--dr", f"--test-script={script}", "--exit"]
        if self.remote:
            command = [WITH_SERVER, *command, "--server-url=cs://127.0.0.1:11111"]
        run_paraview(*command, cwd=self.folder, expected_error=expected_error)
        return dict(map(ast.literal_eval, self._seen.read_text().splitlines()))
