//! Meetings to which only some threads come: the kernel becomes one loop, which holds its only barriers.
//!
//! In each turn, a thread that is ready runs on to its next meeting or to its end. Then all post where they wait, and
//! each reads whether those that it waits for have come:
//!
//! | A thread waits at | And is ready when |
//! |---|---|
//! | A barrier | No thread waits for its warp |
//! | A meeting with a mask | Each lane of the mask waits with the same mask, or at a barrier, or has ended |
//! | A meeting of the lanes in step | No lane waits at such a meeting earlier in the [`super::order`] |

use rspirv::spirv::{Op as Core, Scope};

use super::facts::is_barrier;
use super::memory::{SHARED, SHARED_AND_GLOBAL, Seat, Words, barrier, when};
use super::operations::{Site, Warp};
use super::order::Nest;
use crate::diagnostic::Result;
use crate::ir::flow::{self, Flow};
use crate::ir::{Access, Block, Builder, Edit, Function, Map, Module, Op, Place, Predicate, Set, Switch, Type, Value};
use crate::rules::legalize::uniformity::Meeting;
use crate::transform::slots;

/// The `stop` of a thread that has ended, and of one that is yet to start. Meetings follow.
const ENDED: u32 = 0;
const START: u32 = 1;

/// The `rank` of a thread that does not wait for its warp, and of one with a mask. Meetings in step follow, in order.
const AWAY: u32 = 0;
const MASKED: u32 = 1;

/// A local variable.
#[derive(Clone, Copy)]
struct Slot(Value, Type);

impl Slot {
    fn load(self, b: &mut Builder<'_, '_>) -> Value {
        b.load(self.1, self.0, Access::aligned(4))
    }

    fn store(self, b: &mut Builder<'_, '_>, value: Value) {
        b.store(self.0, value, Access::aligned(4));
    }

    fn set(self, b: &mut Builder<'_, '_>, number: i64) {
        let value = b.int(self.1, number);
        self.store(b, value);
    }
}

/// What a thread keeps from turn to turn.
struct Thread {
    stop: Slot,
    rank: Slot,
    mask: Slot,
    offer: Slot,
    lane: Slot,
    shuffled: Slot,
    ballot: Slot,
    /// Where it goes on in this turn: its `stop` if it is ready, and else nowhere.
    next: Slot,
    turn: Slot,
}

/// `reconverging` are the headers of loops whose turns end in a meeting.
pub fn lower(module: &mut Module<'_>, kernel: Function, width: u32, reconverging: &Set<Block>) -> Result<()> {
    slots::demote_phis(module, kernel);
    let meetings = meetings_in_order(module, kernel, width, reconverging);
    let has_warps = meetings.iter().any(|&it| Site::of(module, it).is_some_and(|it| it.meeting != Meeting::Barrier));
    let lanes = module.types.int(width);
    let [stop, rank, mask, offer, lane, shuffled, next, turn] =
        [(); 8].map(|()| Slot(slots::add(module, kernel, Type::I32), Type::I32));
    let ballot = Slot(slots::add(module, kernel, lanes), lanes);
    let thread = Thread { stop, rank, mask, offer, lane, shuffled, ballot, next, turn };

    let entry = module[kernel].blocks[0];
    let mut insts = std::mem::take(&mut module[entry].insts);
    insts.sort_by_key(|&inst| !matches!(module.op(inst), Op::Alloca { count: None, .. }));
    module[entry].insts = insts;
    // A block for each stop from `START` on.
    let resumptions = Vec::from_iter((0..=meetings.len()).map(|_| module.add_block()));
    let stops: Map<Value, u32> = meetings.into_iter().zip(START + 1..).collect();
    let post = module.add_block();
    let mut has_loop = false;
    module.edit(kernel, |b, inst| {
        if !has_loop && !matches!(b.op(inst), Op::Alloca { count: None, .. }) {
            has_loop = true;
            thread.run(b, post, &resumptions, has_warps.then_some(width));
            b.enter(resumptions[0]);
        }
        let Some(&stop) = stops.get(&inst) else {
            if !matches!(b.op(inst), Op::Return(_) | Op::Unreachable) {
                return Ok(Edit::Keep);
            }
            thread.wait(b, ENDED, None, post);
            return Ok(Edit::Remove);
        };
        let site = Site::of(b, inst).filter(|site| site.meeting != Meeting::Barrier);
        thread.wait(b, stop, site, post);
        b.enter(resumptions[(stop - START) as usize]);
        Ok(match site.map(|site| site.meeting) {
            Some(Meeting::Shuffle) => Edit::Replace(thread.shuffled.load(b)),
            Some(Meeting::Ballot) => Edit::Replace(thread.ballot.load(b)),
            _ => Edit::Remove,
        })
    })?;
    flow::tidy(module, kernel);
    slots::demote_phis(module, kernel);
    slots::restore_dominance(module, kernel)
}

/// The kernel's meetings, with one more on the way back to each of the `reconverging` headers.
fn meetings_in_order(module: &mut Module<'_>, kernel: Function, width: u32, reconverging: &Set<Block>) -> Vec<Value> {
    let flow = Flow::new(module, kernel);
    let nest = Nest::new(&flow);
    let mut blocks = Vec::new();
    for (node, &block) in flow.blocks.iter().enumerate() {
        blocks.extend(meetings(module, block).next().map(|_| (nest.key(node), block)));
        if reconverging.contains(&block) {
            let mut b = Builder::new(module, kernel, Place::NOWHERE);
            Warp { width, mask: None }.sync(&mut b);
            b.effect(Op::Jump(block));
            let latch = b.block;
            blocks.push((nest.key_of_latch(node), latch));
            for &from in flow.graph.predecessors[node].iter().filter(|&&from| nest.headers(from).any(|it| it == node)) {
                let jump = module.terminator(flow.blocks[from]);
                module[jump].op = module.op(jump).map_blocks(module.arena, |to| if to == block { latch } else { to });
            }
        }
    }
    blocks.sort_unstable();
    blocks.into_iter().flat_map(|(_, block)| meetings(module, block)).collect()
}

fn meetings(module: &Module<'_>, block: Block) -> impl Iterator<Item = Value> {
    module[block].insts.iter().copied().filter(|&inst| Site::of(module, inst).is_some() || is_barrier(module, inst))
}

impl Thread {
    /// Ends the thread's part of a turn. `site` is where it waits for its warp, if it does.
    fn wait(&self, b: &mut Builder<'_, '_>, stop: u32, site: Option<Site>, post: Block) {
        self.stop.set(b, stop.into());
        self.rank.set(b, site.map_or(AWAY, |site| if site.mask.is_some() { MASKED } else { stop }).into());
        if let Some(site) = site {
            let mask = site.mask.unwrap_or_else(|| b.word(u32::MAX));
            self.mask.store(b, mask);
            self.offer.store(b, site.offer);
            self.lane.store(b, site.lane);
        }
        b.effect(Op::Jump(post));
    }

    /// Builds the loop around the kernel's own code, which leaves at `resumptions` and comes back at `post`.
    fn run(&self, b: &mut Builder<'_, '_>, post: Block, resumptions: &[Block], width: Option<u32>) {
        // The last turn in which any thread was alive, and the last in which any waited for its warp.
        let news = Words::new(b, "group.news", 2);
        let [alive, busy, zero] = [0, 1, 0].map(|word| b.word(word));
        [alive, busy].into_iter().for_each(|index| news.update(b, Core::AtomicExchange, index, zero));
        barrier(b, Scope::Workgroup, SHARED);
        let board = width.map(|width| Board::new(b, width));
        [self.stop, self.rank, self.mask, self.offer, self.lane, self.turn].iter().for_each(|slot| slot.set(b, 0));
        self.next.set(b, START.into());
        let head = b.add_block();
        b.effect(Op::Jump(head));

        b.enter(head);
        let value = self.next.load(b);
        let cases = Vec::from_iter((START..).zip(resumptions).map(|(stop, &block)| (b.word(stop), block)));
        let cases = b.arena.alloc_slice_copy(&cases);
        b.effect(Op::Switch(b.arena.alloc(Switch { value, default: post, cases })));

        b.enter(post);
        let [stop, rank, last_turn] = [self.stop, self.rank, self.turn].map(|slot| slot.load(b));
        let turn = b.add(last_turn, 1);
        self.turn.store(b, turn);
        let is_alive = b.compare(Predicate::Ne, stop, i64::from(ENDED));
        let waits_for_warp = b.compare(Predicate::Ne, rank, i64::from(AWAY));
        when(b, is_alive, |b| news.update(b, Core::AtomicExchange, alive, turn));
        if let Some(board) = &board {
            when(b, waits_for_warp, |b| news.update(b, Core::AtomicExchange, busy, turn));
            board.post(b, self, rank);
        }
        barrier(b, Scope::Workgroup, SHARED_AND_GLOBAL);

        let [is_any_alive, is_any_busy] = [alive, busy].map(|index| {
            let last = news.load(b, index);
            b.compare(Predicate::Eq, last, turn)
        });
        let mut is_held = is_any_busy;
        if let Some(board) = &board {
            is_held = b.if_else(waits_for_warp, |b| vec![board.read(b, self, rank)], |_| vec![is_any_busy])[0];
        }
        let next = b.select(is_held, i64::from(ENDED), stop);
        self.next.store(b, next);
        barrier(b, Scope::Workgroup, SHARED);
        let end = b.add_block();
        b.effect(Op::Branch { condition: is_any_alive, then: head, otherwise: end });
        b.enter(end);
        b.effect(Op::Return(None));
    }
}

/// Where each thread posts what it waits for, and what it offers there.
struct Board {
    ranks: Words,
    masks: Words,
    offers: Words,
    seat: Seat,
    width: u32,
}

impl Board {
    fn new(b: &mut Builder<'_, '_>, width: u32) -> Self {
        let [ranks, masks, offers] =
            ["warp.ranks", "warp.masks", "warp.offers"].map(|it| Words::for_lanes(b, it, width));
        Self { ranks, masks, offers, seat: Seat::new(b, width), width }
    }

    fn post(&self, b: &mut Builder<'_, '_>, thread: &Thread, rank: Value) {
        let [mask, offer] = [thread.mask, thread.offer].map(|slot| slot.load(b));
        for (words, word) in [(self.ranks, rank), (self.masks, mask), (self.offers, offer)] {
            words.store(b, self.seat.thread, word);
        }
    }

    /// Takes the results of the thread's meeting, and tells whether it must wait on, so that they are not yet valid.
    fn read(&self, b: &mut Builder<'_, '_>, thread: &Thread, rank: Value) -> Value {
        let (ty, mask) = (b.types.int(self.width), thread.mask.load(b));
        // The ranks that hold it up are the `span` from `least` on.
        let is_masked = b.compare(Predicate::Eq, rank, i64::from(MASKED));
        let past_masked = b.word(MASKED + 1);
        let least = b.select(is_masked, i64::from(MASKED), past_masked);
        let earlier = b.sub(rank, least);
        let span = b.select(is_masked, i64::from(i32::MAX), earlier);

        let [mut votes, mut late] = [b.zero(ty); 2];
        for lane in 0..self.width {
            let index = b.or(self.seat.first, i64::from(lane));
            let [their_rank, their_mask, offer] = [self.ranks, self.masks, self.offers].map(|it| it.load(b, index));
            let [same_rank, same_mask] =
                [(their_rank, rank), (their_mask, mask)].map(|it| b.compare(Predicate::Eq, it.0, it.1));
            let is_here = b.and(same_rank, same_mask);
            let distance = b.sub(their_rank, least);
            let holds_up = b.compare(Predicate::Ult, distance, span);
            let has_voted = b.compare(Predicate::Ne, offer, 0);
            let bit = b.int(ty, 1 << lane);
            let [vote, delay] = [has_voted, holds_up].map(|holds| b.select(holds, bit, 0));
            let [vote, delay] = [b.select(is_here, vote, 0), b.select(is_here, 0, delay)];
            (votes, late) = (b.or(votes, vote), b.or(late, delay));
        }
        let (existing, named) = (self.seat.lanes(b), b.sext_or_trunc(mask, ty));
        let lanes = b.and(existing, named);
        let (ballot, late) = (b.and(votes, lanes), b.and(late, lanes));
        thread.ballot.store(b, ballot);
        let lane = thread.lane.load(b);
        let source = b.or(self.seat.first, lane);
        let shuffled = self.offers.load(b, source);
        thread.shuffled.store(b, shuffled);
        b.compare(Predicate::Ne, late, 0)
    }
}
