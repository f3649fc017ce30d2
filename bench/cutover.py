"""Stops a real NiFi part of the way through a folder, a log and a table, and lets Millrace load the rest.

  cutover.py KIT NIFI      KIT is peers/nifi, whose setup.py made the folder NIFI
"""
import collections
import json
import os
import re
import subprocess
import sys
import time
from pathlib import Path

sys.dont_write_bytecode = True
sys.path.insert(0, sys.argv[1])
from nifi import Group, Nifi, wait_for

MILLRACE = os.environ.get("MILLRACE", Path(__file__).resolve().parent.parent / "millrace")
FILES, LINES, ROWS = 60, 100, 100
EXPECTED = ([f"file{n}" for n in range(FILES)] + [f"line{n}" for n in range(LINES)] + [f"row{n}" for n in range(ROWS)])


def draw(nifi):
    """FetchFile takes a file every half second, so that NiFi is stopped with listed files in its queue."""
    g = Group(nifi, "ingest", {"out": str(nifi.run / "out"), "db": f"jdbc:h2:{nifi.run}/db"})
    pool = g.service("DBCPConnectionPool", {"Database Connection URL": "#{db}", "Database Driver Class Name": "org.h2.Driver",
                                            "database-driver-locations": str(nifi.home / "drivers")})
    writer = g.service("CSVRecordSetWriter", {"Include Header Line": "false"})
    listed = g.processor("ListFile", {"Input Directory": str(nifi.run / "in")}, period="200 ms")
    fetch = g.processor("FetchFile", {}, ends=["failure", "not.found", "permission.denied"], period="500 ms")
    tail = g.processor("TailFile", {"File to Tail": str(nifi.run / "app.log")}, period="200 ms")
    poll = g.processor("QueryDatabaseTableRecord", {"Database Connection Pooling Service": pool, "Table Name": "EVENTS",
                                                    "Maximum-value Columns": "CHANGED", "Record Writer": writer}, period="200 ms")
    name = g.processor("UpdateAttribute", {"filename": "${uuid}"})
    put = g.processor("PutFile", {"Directory": "#{out}"}, ends=["success", "failure"])
    for source, target in ((listed, fetch), (fetch, name), (tail, name), (poll, name), (name, put)):
        g.connect(source, "success", target)
    return g


def arrive(nifi, first, last):
    """Adds the given tenths of the files, lines and rows. Three files at a time have one time of change."""
    def part(count):
        return range(count * first // 10, count * last // 10)
    for n in part(FILES):
        draft = nifi.run / "draft"
        draft.write_text(f"file{n}\n")
        os.utime(draft, ns=(0, 1_700_000_000_123_000_000 + (n + 1) // 3 * 1_000_000_000))
        draft.rename(nifi.run / "in" / f"{n}.log")
    with open(nifi.run / "app.log", "a") as log:
        log.writelines(f"line{n}\n" for n in part(LINES))
    values = ", ".join(f"('row{n}', DATEADD(MILLISECOND, {n * 250}, TIMESTAMP '2024-05-01 09:00:00'))" for n in part(ROWS))
    subprocess.run(["java", "-cp", f"{nifi.home}/drivers/*", "org.h2.tools.Shell", "-url", f"jdbc:h2:{nifi.run}/db",
                    "-user", "", "-password", "", "-sql",
                    f"CREATE TABLE IF NOT EXISTS events(name VARCHAR, changed TIMESTAMP); INSERT INTO events VALUES {values}"],
                   check=True, stdout=subprocess.DEVNULL)


def loaded(folder):
    return [line.split(",")[0] for file in folder.glob("[!.]*") for line in file.read_text().splitlines()]


def millrace(*arguments):
    done = subprocess.run([MILLRACE, *map(str, arguments)], capture_output=True, text=True)
    if done.returncode:
        sys.exit(f"millrace {arguments} failed:\n{done.stdout}{done.stderr}")
    return done


def main():
    with Nifi(sys.argv[2]) as nifi:
        arrive(nifi, 0, 6)
        nifi.start()
        g = draw(nifi)
        g.validate()
        for id in g.processors.values():
            g.set_state(id, "RUNNING")
        wait_for(lambda: {"file", "line", "row"} <= {each.rstrip("0123456789") for each in loaded(nifi.run / "out")}
                 and sum(each.startswith("file") for each in loaded(nifi.run / "out")) >= 8, "NiFi's part", 120)
        for name in ("FetchFile", "ListFile", "TailFile", "QueryDatabaseTableRecord"):
            g.set_state(g.processors[name], "STOPPED")
        time.sleep(3)
        definition = nifi.run / "definition.json"
        definition.write_text(json.dumps(nifi.api("GET", f"process-groups/{g.id}/download")))
        served = millrace("import", definition, "--state", f"http://127.0.0.1:{nifi.port}/nifi/")
        queued = g.status()["flowFilesQueued"]
        nifi.stop()

        by_nifi = loaded(nifi.run / "out")
        arrive(nifi, 6, 8)
        (nifi.run / "app.log").rename(nifi.run / "app.log.1")
        arrive(nifi, 8, 10)
        stored = millrace("import", definition, "--state", nifi.home, "-o", nifi.run / "flow.yaml")
        print(stored.stderr, file=sys.stderr)
        millrace("run", nifi.run / "flow.yaml", "--data", nifi.run / "millrace", "--until-idle",
                 "--param", f"out={nifi.run}/rest")
        by_millrace = loaded(nifi.run / "rest")

        own = [millrace("import", nifi.home / "conf" / name, "--state", nifi.run / "state").stderr
               for name in ("flow.json.gz", "flow.xml.gz")]
        counts = collections.Counter(by_nifi + by_millrace)
        lost, repeated = len(set(EXPECTED) - set(counts)), sum(counts.values()) - len(counts)
        print(f"  NiFi loaded {len(by_nifi)} of {len(EXPECTED)} items, and was stopped with {queued} listed files queued.")
        print(f"  Millrace loaded {len(by_millrace)}: {lost} lost, {repeated} repeated.")
        checks = {"Millrace loads exactly the rest": lost == repeated == 0 and queued > 0,
                  "NiFi's own files give the same positions": all(positions(each) == positions(stored.stderr) for each in own),
                  "the API gives the same positions": positions(served.stderr) == positions(stored.stderr),
                  "the API's queue is warned of": f"NiFi still holds {queued} FlowFiles" in served.stderr}
        for what in checks:
            if not checks[what]:
                sys.exit(f"Not true: {what}.\n{served.stderr}")


def positions(report):
    """What a report says of each source, without its group and its queue."""
    found = re.findall(r"(\w+' (?:goes on|has read) [^,\n]*?)(?:, and the .*|\.)$", report, re.M)
    return sorted(found) if len(found) == 3 else object()


if __name__ == "__main__":
    main()
