import nbformat
import pytest
from nbclient import NotebookClient


@pytest.mark.parametrize("name", ["conjecture", "reduction"])
def test_a_notebook_runs_and_draws(name, root, tmp_path):
    notebook = nbformat.read(root / f"examples/notebooks/{name}.ipynb", as_version=4)
    NotebookClient(notebook, resources={"metadata": {"path": tmp_path}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    assert sum("image/svg+xml" in output.get("data", {}) for output in outputs) >= 2
