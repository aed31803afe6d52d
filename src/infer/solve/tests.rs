//! Holds the fast paths to slow, plain statements of what they compute, on seeded random inputs.

use std::collections::BTreeSet;

use bumpalo::Bump;
use fastrand::Rng;

use super::unify::Classes;
use crate::datalog::min_cut::{Outcome, Term, min_cut};
use crate::datalog::type_table::TypeTable;
use crate::datalog::var::Var;
use crate::ir::{Layout, Type, Types};

ascent::ascent! {
    #![ds(crate::datalog::storage::hashed)]
    struct Unification;

    relation variable(Var);
    relation flow(Var, Var);
    relation holds(Var, Var);
    relation same(Var, Var);

    same(a, a) <-- variable(a);
    same(a, b), same(b, a) <-- flow(a, b);
    same(a, c) <-- same(a, b), same(b, c);
    // Pointers of one class hold pointers of one class.
    same(x, y) <-- same(a, b), holds(a, x), holds(b, y);
}

#[test]
fn unification_is_the_closure_that_plain_rules_give() {
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let count = random.u32(1..24);
        let mut pairs = |most: u32| {
            let pair = |random: &mut Rng| (Var::from_u32(random.u32(..count)), Var::from_u32(random.u32(..count)));
            (0..random.u32(..=most)).map(|_| pair(&mut random)).collect::<Vec<_>>()
        };
        let flow = pairs(count / 2);
        let holds = pairs(count);
        let mut classes = Classes::new(count as usize);
        // Facts come in any order.
        let (early, late) = holds.split_at(holds.len() / 2);
        early.iter().for_each(|&(pointer, inner)| classes.hold(pointer, inner));
        flow.iter().for_each(|&(a, b)| classes.join(a, b));
        late.iter().for_each(|&(pointer, inner)| classes.hold(pointer, inner));

        let rows = classes.rows();
        let mut plain =
            Unification { flow, holds, variable: rows.iter().map(|row| (row.0,)).collect(), ..Default::default() };
        plain.run();
        let joined = rows.iter().flat_map(|a| rows.iter().filter(move |b| a.1 == b.1).map(move |b| (a.0, b.0)));
        assert_eq!(BTreeSet::from_iter(joined), BTreeSet::from_iter(plain.same), "with seed {seed}");
    }
}

#[test]
fn the_cut_between_two_types_is_the_cheapest_there_is() {
    let arena = Bump::new();
    let types = Types::new(&arena, Layout::default());
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let count = random.u32(2..10);
        let mut terms: Vec<Term> = (0..count).map(|var| Term::Start(Var::from_u32(var), Type::I32)).collect();
        for _ in 0..count * 3 {
            let [a, b] = [(); 2].map(|()| Var::from_u32(random.u32(..count)));
            let weight = random.u32(1..9);
            terms.push(
                [Term::Vote(a, Type::I32, weight), Term::Vote(a, Type::F32, weight), Term::Flow(a, b, weight)]
                    [random.usize(..3)],
            );
        }
        // A choice has a bit set for each variable that points at a float.
        let cost = |choice: u32| {
            let is_float = |var: Var| choice >> var.as_u32() & 1 == 1;
            let lost = |term: &Term| match *term {
                Term::Vote(var, ty, weight) if is_float(var) != (ty == Type::F32) => weight,
                Term::Flow(a, b, weight) if is_float(a) != is_float(b) => weight,
                _ => 0,
            };
            terms.iter().map(lost).sum::<u32>()
        };
        let moved = min_cut(TypeTable::new(&types, &[]))(terms.iter().map(|term| (term,)));
        let choice = moved.fold(0, |choice, outcome| match outcome {
            Outcome::Moved(var, _) => choice | 1 << var.as_u32(),
            Outcome::OverBudget => panic!("the budget ran out with seed {seed}"),
        });
        assert_eq!(Some(cost(choice)), (0..1 << count).map(cost).min(), "with seed {seed}");
    }
}
