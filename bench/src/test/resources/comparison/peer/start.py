"""start.py KIT HOME SCRATCH: starts NiFi with the stand-ins of this folder, prints its port, and stops it when stdin ends."""
import os
import subprocess
import sys
import zipfile
from pathlib import Path

kit, home, scratch = map(Path, sys.argv[1:])
sys.path.insert(0, str(kit))
from nifi import Nifi
from setup import PARENT_NAR, write_nar

with zipfile.ZipFile(next(home.glob(f"lib/{PARENT_NAR}*.nar"))) as parent:
    jars = [parent.extract(name, scratch / "api") for name in parent.namelist() if name.endswith(".jar")]
classes, jar, bundles = scratch / "classes", scratch / "stand-ins.jar", scratch / "bundles"
sources = sorted(Path(__file__).parent.glob("*.java"))
subprocess.run(["javac", "-proc:none", "-nowarn", "-cp", os.pathsep.join([f"{home}/lib/*", *jars]), "-d", classes,
                *sources], check=True)
with zipfile.ZipFile(jar, "w") as out:
    out.writestr("META-INF/services/org.apache.nifi.controller.ControllerService",
                 "".join(f"peers.{source.stem}\n" for source in sources))
    for file in classes.rglob("*.class"):
        out.write(file, file.relative_to(classes))
bundles.mkdir(exist_ok=True)
write_nar(bundles / "stand-ins.nar", [jar])

with Nifi(home, **{"nar.library.directory.more": bundles, "bored.yield.duration": "200 millis"}) as nifi:
    nifi.start()
    print(nifi.port, flush=True)
    sys.stdin.read()
