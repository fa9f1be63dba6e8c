"""Client, scheduler and workers with a network each, and nothing in common but wordlab."""

import pytest

from clusters import Namespace, Process, tables
from support import WORDLAB

SCHEDULER = "10.0.0.1"


def wire(hub, machine, number):
    """A cable to the scheduler, which forwards nothing: the client cannot reach a worker."""
    address = f"10.0.0.{number}"
    hub.run(f"ip link add to{number} type veth peer name cable netns {machine.pid}")
    for end, link, here, there in [
        (hub, f"to{number}", SCHEDULER, address),
        (machine, "cable", address, SCHEDULER),
    ]:
        end.run(f"ip address add {here} peer {there} dev {link}")
        end.run(f"ip link set {link} up")
    return address


@pytest.mark.system
def test_nothing_is_shared(cluster, batch, small_lists, tmp_path):
    home = tmp_path / "home"
    home.mkdir()
    names = ("hub", "laptop", "one", "two")
    hub, laptop, *nodes = (cluster.enter_context(Namespace(tmp_path / name)) for name in names)
    private = [home, small_lists[1].rpartition("/")[0], batch.folder]
    for machine in (hub, *nodes):
        for folder in private:
            machine.run("mount -t tmpfs tmpfs", folder)
    wire(hub, laptop, 2)
    cluster.start(host=SCHEDULER, inside=hub.enter)
    for number, node in enumerate(nodes, 3):
        cluster.add_worker(host=wire(hub, node, number), inside=node.enter)

    def run_on_laptop(*arguments):
        with Process([*laptop.enter, *WORDLAB, *arguments], home) as client:
            client.ends_with(0)

    run_on_laptop(*batch.arguments, "--scheduler", cluster.address)
    assert tables(home / "results") == batch.expected
    run_on_laptop("solve", *small_lists, "--out", "there", "--scheduler", cluster.address)
    run_on_laptop("solve", *small_lists, "--out", "here")
    assert tables(home / "there")["solutions"]
    assert tables(home / "there") == tables(home / "here")
    assert not any(any(machine.path(home).iterdir()) for machine in (hub, *nodes))
