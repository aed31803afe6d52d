import subprocess
import sys
import threading
import unittest
from pathlib import Path

import pointee

ROOT = Path(__file__).parents[2]
SAXPY = (ROOT / "examples/saxpy.ll").read_bytes()
PASSED_ON = "declare void @submit(ptr)\ndefine void @f(ptr %p) {\n  call void @submit(ptr %p)\n  ret void\n}\n"


class Translating(unittest.TestCase):
    def test_a_vulkan_module_has_a_reflection(self):
        translation = pointee.translate(SAXPY, target="vulkan", without=["int64"], buffers_by_address=True)
        self.assertEqual(translation.spirv[:4], b"\x03\x02\x23\x07")
        self.assertEqual(translation.reflection["features"], ["bufferDeviceAddress"])
        self.assertIsNone(pointee.translate(SAXPY).reflection)

    def test_a_refusal_is_an_exception_with_its_place(self):
        with self.assertRaises(pointee.Error) as raised:
            pointee.translate("define void @f() {\n  ret i32\n}\n", target="opencl")
        [diagnostic] = raised.exception.diagnostics
        self.assertEqual((diagnostic.code, diagnostic.labels[0]["position"]["line"]), ("syntax", 3))
        self.assertIn("error[syntax]", str(raised.exception))

    def test_a_wrong_option_is_named(self):
        with self.assertRaisesRegex(ValueError, "metal"):
            pointee.translate(SAXPY, target="metal")
        with self.assertRaisesRegex(ValueError, "--targte"):
            pointee.translate(SAXPY, targte="vulkan")

    def test_other_threads_run_meanwhile(self):
        # With so long a turn, this thread gets the lock back only if the other lets go of it.
        self.addCleanup(sys.setswitchinterval, sys.getswitchinterval())
        sys.setswitchinterval(1000)
        module = "".join(f"define void @f{i}(ptr %p) {{\n  store i32 0, ptr %p\n  ret void\n}}\n" for i in range(5000))
        results = []
        worker = threading.Thread(target=lambda: results.append(pointee.typed_llvm(module)))
        worker.start()
        self.assertEqual(results, [])
        worker.join()
        self.assertIn("@f4999(i32* %p)", results[0])

    def test_the_example_runs_a_kernel(self):
        printed = subprocess.check_output([sys.executable, ROOT / "python/examples/run_on_opencl.py"], text=True)
        self.assertEqual(printed, "y + a * x = [10.5, 21.0, 31.5, 42.0]\n")


class Recovering(unittest.TestCase):
    def test_votes_are_made_from_facts(self):
        parameters = pointee.facts(PASSED_ON, "parameter")["schema.parameter"]
        votes = [pointee.Vote(row["ptr"], "double") for row in parameters if row["function"] == "submit" and row["position"] == 0]
        self.assertEqual([pointer.type for pointer in pointee.recover_types(PASSED_ON, votes=votes)], ["double*"] * 2)

    def test_a_vote_for_no_pointer_names_the_nearest(self):
        with self.assertRaisesRegex(pointee.Error, "the nearest is `@f:%p`"):
            pointee.typed_llvm(PASSED_ON, votes=[pointee.Vote("@f:%q", "float")])

    def test_hints_reach_each_output(self):
        hints = "declare void @submit(float*)"
        self.assertIn("@f(float* %p)", pointee.typed_llvm(PASSED_ON, hints=hints))
        self.assertIn("void f(float *p);", pointee.c_header(PASSED_ON, hints=hints))
        self.assertEqual(pointee.explain(PASSED_ON, "@f", "%p", hints=hints)[0].message, "`%p` has type `float*`")
