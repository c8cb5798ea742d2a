import zmq
from nbclient import NotebookClient
from nbformat.v4 import new_code_cell, new_notebook

from logitbook.runtime import ThisInterpreter


def test_a_listener_with_no_key_hears_nothing_of_a_kernel():
    cell = new_code_cell("import time\nfor _ in range(10): print('secret'); time.sleep(0.05)")
    client = NotebookClient(
        new_notebook(cells=[cell]), kernel_name="python3", kernel_manager_class=ThisInterpreter
    )
    with client.setup_kernel(), zmq.Context() as context, context.socket(zmq.SUB) as listener:
        listener.linger = 0
        listener.subscribe(b"")
        listener.connect(f"tcp://{client.km.ip}:{client.km.iopub_port}")
        assert "secret" in client.execute_cell(cell, 0).outputs[0].text
        assert not listener.poll(100)
