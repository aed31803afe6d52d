//! Runs a kernel on the host, with a thread for each of a group's, and one group at a time.

extern crate std;

use core::cell::OnceCell;
use std::sync::{Arc, Condvar, Mutex, PoisonError};
use std::thread;

struct Seat {
    local: [usize; 3],
    group: [usize; 3],
    size: [usize; 3],
    count: [usize; 3],
    meeting: Arc<Meeting>,
}

std::thread_local!(static SEAT: OnceCell<Seat> = const { OnceCell::new() });

/// Calls `kernel` for each thread of `count` groups of `size` threads.
///
/// # Panics
///
/// If the kernel does.
pub fn launch(count: [usize; 3], size: [usize; 3], kernel: impl Fn() + Sync) {
    // Shared memory is a static here, so launches take turns as well.
    static DEVICE: Mutex<()> = Mutex::new(());
    let _device = DEVICE.lock().unwrap_or_else(PoisonError::into_inner);
    for group in places(count) {
        let attendance = Attendance { running: size.iter().product(), waiting: 0, round: 0 };
        let meeting = Arc::new(Meeting { attendance: Mutex::new(attendance), changed: Condvar::new() });
        thread::scope(|scope| {
            for local in places(size) {
                let (meeting, kernel) = (meeting.clone(), &kernel);
                scope.spawn(move || {
                    let _leaves = Leaves(meeting.clone());
                    SEAT.with(|seat| _ = seat.set(Seat { local, group, size, count, meeting }));
                    kernel();
                });
            }
        });
    }
}

fn places([width, height, depth]: [usize; 3]) -> impl Iterator<Item = [usize; 3]> {
    (0..width * height * depth).map(move |index| [index % width, index / width % height, index / width / height])
}

/// A barrier that does not wait for a thread that has ended, so that a panic cannot hang a test.
struct Meeting {
    attendance: Mutex<Attendance>,
    changed: Condvar,
}

struct Attendance {
    running: usize,
    waiting: usize,
    round: u64,
}

impl Meeting {
    /// Returns the round in which the `change` was made.
    fn update(&self, change: impl FnOnce(&mut Attendance)) -> u64 {
        let mut attendance = self.attendance.lock().unwrap_or_else(PoisonError::into_inner);
        let round = attendance.round;
        change(&mut attendance);
        if attendance.waiting == attendance.running {
            (attendance.waiting, attendance.round) = (0, round + 1);
            self.changed.notify_all();
        }
        round
    }
}

struct Leaves(Arc<Meeting>);

impl Drop for Leaves {
    fn drop(&mut self) {
        self.0.update(|attendance| attendance.running -= 1);
    }
}

fn seat<T>(read: impl FnOnce(&Seat) -> T) -> T {
    SEAT.with(|seat| read(seat.get().expect("a kernel runs inside `cpu::launch`")))
}

pub(crate) fn barrier() {
    seat(|Seat { meeting, .. }| {
        let round = meeting.update(|attendance| attendance.waiting += 1);
        let attendance = meeting.attendance.lock().unwrap_or_else(PoisonError::into_inner);
        drop(meeting.changed.wait_while(attendance, |attendance| attendance.round == round));
    });
}

pub(crate) fn local_id(axis: u32) -> usize {
    seat(|seat| seat.local[axis as usize])
}

pub(crate) fn local_size(axis: u32) -> usize {
    seat(|seat| seat.size[axis as usize])
}

pub(crate) fn group_id(axis: u32) -> usize {
    seat(|seat| seat.group[axis as usize])
}

pub(crate) fn group_count(axis: u32) -> usize {
    seat(|seat| seat.count[axis as usize])
}

pub(crate) fn global_id(axis: u32) -> usize {
    group_id(axis) * local_size(axis) + local_id(axis)
}
