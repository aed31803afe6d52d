//! Meetings to which the whole group comes together: each is a few plain barriers.

use rspirv::spirv::{Op as Core, Scope};

use super::memory::{SHARED, SHARED_AND_GLOBAL, Seat, Words, barrier, join_ballot, when};
use super::operations::Site;
use crate::diagnostic::Result;
use crate::ir::{Builder, Edit, Function, Module, Predicate, Value};
use crate::rules::legalize::uniformity::Meeting;

pub fn lower(module: &mut Module<'_>, function: Function, width: u32) -> Result<()> {
    let mut words = None;
    module.edit(function, |b, inst| {
        let Some(site) = Site::of(b, inst) else { return Ok(Edit::Keep) };
        if matches!(site.meeting, Meeting::Barrier | Meeting::Sync) {
            barrier(b, Scope::Workgroup, SHARED_AND_GLOBAL);
            return Ok(Edit::Remove);
        }
        let seat = Seat::new(b, width);
        if site.meeting == Meeting::Ballot && b.as_bits(site.offer) == Some(1) {
            let lanes = seat.lanes(b);
            return Ok(Edit::Replace(site.mask.map_or(lanes, |mask| b.and(lanes, mask))));
        }
        let words = *words.get_or_insert_with(|| Words::for_lanes(b, "warp.offers", width));
        let result = if site.meeting == Meeting::Shuffle {
            words.store(b, seat.thread, site.offer);
            barrier(b, Scope::Workgroup, SHARED);
            let source = b.or(seat.first, site.lane);
            words.load(b, source)
        } else {
            ballot(b, site, seat, words, width)
        };
        barrier(b, Scope::Workgroup, SHARED);
        Ok(Edit::Replace(result))
    })
}

/// Gathers the votes in the warp's first words.
fn ballot(b: &mut Builder<'_, '_>, site: Site, seat: Seat, words: Words, width: u32) -> Value {
    let places = Vec::from_iter((0..width / 32).map(|index| b.add(seat.first, i64::from(index))));
    let (is_first, zero) = (b.compare(Predicate::Eq, seat.thread, seat.first), b.word(0));
    when(b, is_first, |b| places.iter().for_each(|&place| words.store(b, place, zero)));
    barrier(b, Scope::Workgroup, SHARED);
    let lane = b.sub(seat.thread, seat.first);
    let (index, position) = (b.lshr(lane, 5), b.and(lane, 31));
    let (place, bit) = (b.add(seat.first, index), b.shl(site.offer, position));
    words.update(b, Core::AtomicOr, place, bit);
    barrier(b, Scope::Workgroup, SHARED);
    let votes = Vec::from_iter(places.iter().map(|&place| words.load(b, place)));
    join_ballot(b, &votes, site.mask)
}
