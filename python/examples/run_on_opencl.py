"""From LLVM IR to a result with PyOpenCL. It needs `pyopencl`, and an OpenCL driver that takes SPIR-V."""

from pathlib import Path

import numpy as np
import pointee
import pyopencl as cl

source = Path(__file__).parents[2] / "examples" / "saxpy.ll"
spirv = pointee.translate(source.read_bytes(), target="opencl").spirv

context = cl.create_some_context(interactive=False)
queue = cl.CommandQueue(context)
kernel = cl.Program(context, spirv).build().saxpy

y = np.array([10, 20, 30, 40], dtype=np.float32)
x = np.array([1, 2, 3, 4], dtype=np.float32)
buffers = [cl.Buffer(context, cl.mem_flags.COPY_HOST_PTR, hostbuf=array) for array in (y, x)]
kernel(queue, y.shape, None, *buffers, np.float32(0.5))
cl.enqueue_copy(queue, y, buffers[0])
print("y + a * x =", y.tolist())
