// Trait objects, a table of functions, and a `dyn FnMut` that captures a buffer and a local.
/*!
[test]
kernel_name: measure
global_size: 8 0 0
local_size: 4 0 0
arg_in: 0 buffer float[16] 2 7 1 -5 2 4 -5 1 -1 4 4 -6 -4 -6 5 -4
arg_in: 1 ulong 8
arg_in: 2 buffer float[24] repeat -1
arg_out: 2 buffer float[24] 1.5 6 -1 4.5 -3 6 -4.5 12 -1 55.5 37.5 -6 20 -3 -1 -1 -1 -1 -1 -1 -1 -1 -1 -1
arg_in: 3 buffer uint[8] repeat 0
arg_out: 3 buffer uint[8] 6 7 6 7 6 0 0 0
!*/
// not-on-webgpu: observes a buffer
// also-build: -C opt-level=0
#![no_std]
#[path = "data/gpu.rs"]
mod gpu;

trait Shape {
    fn area(&self) -> f32;
    fn corners(&self) -> u32 {
        0
    }
}

struct Disc(f32);
struct Polygon<'a>(&'a [[f32; 2]]);

impl Shape for Disc {
    fn area(&self) -> f32 {
        3.0 * self.0 * self.0
    }
}

impl Shape for Polygon<'_> {
    fn area(&self) -> f32 {
        self.0.iter().zip(self.0.iter().cycle().skip(1)).map(|(p, q)| p[0] * q[1] - p[1] * q[0]).sum::<f32>().abs() / 2.0
    }
    fn corners(&self) -> u32 {
        self.0.len() as u32
    }
}

static UNITS: [fn(f32) -> f32; 3] = [|v| v, |v| v * 0.5, |v| -v];

#[inline(never)]
fn visit(shapes: &[&dyn Shape], each: &mut dyn FnMut(usize, &dyn Shape)) {
    shapes.iter().enumerate().for_each(|(k, shape)| each(k, *shape));
}

#[unsafe(no_mangle)]
#[unsafe(link_section = "kernel")]
pub fn measure(points: &[[f32; 2]], areas: *mut f32, corners: *mut u32) {
    let i = gpu::global_id(0);
    let Some(own) = points.get(i..i + 3 + i % 2) else { return };
    let shapes: [&dyn Shape; 3] = [&Polygon(own), &Disc(own[0][0]), &Polygon(&[[0.0, 0.0], [4.0, 0.0], [0.0, 3.0]])];
    let mut total = 0;
    visit(&shapes[..2 + i % 2], &mut |k, shape| unsafe { areas.add(3 * i + k).write(UNITS[(i + k) % 3](shape.area())) });
    visit(&shapes, &mut |_, shape| total += shape.corners());
    unsafe { corners.add(i).write(total) };
}
