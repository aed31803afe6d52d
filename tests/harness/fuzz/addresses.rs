//! Generated programs that observe addresses, on lavapipe: null, equal and overlapping arguments, pointers in a buffer,
//! and recursion.

use pointee::fuzzing::{Buffers, Finding, Program, Verdict, describe_difference};

use super::drivers::{Case, PATIENCE, compare, translate};
use super::programs::{self, Route};
use super::{Campaign, blame};
use crate::Result;
use crate::driver::{self, Argument, FIRST_UNBOUND, Launch};
use crate::tools::Target;

/// The most kernels in a module.
const KERNELS: u64 = 20;

pub fn run() -> Result {
    let mut campaign = Campaign::new("addresses", 16)?;
    let mut recursive = 0;
    while let Some(mut rng) = campaign.next_round() {
        let mut cases = Vec::<Case>::new();
        while (cases.len() as u64) < KERNELS.min(campaign.count.div_ceil(2)) {
            let program = Program::new(&format!("k{}", cases.len()), &programs::choices(&mut rng));
            if program.addresses.is_some()
                && let Ok(Some(expected)) = program.interpret()
            {
                recursive += u64::from(program.is_recursive);
                cases.push((program, expected));
            }
        }
        let route = Route { assumes_distinct: false, ..Route::new(Target::Vulkan, rng.u8(..4) == 0, &mut rng) };
        for failure in compare(launch, route, &cases) {
            let (program, expected) = &failure.module[failure.position];
            let detail = failure.found.map_or_else(|it| it.detail, |found| describe_difference(expected, &found));
            let finding = Finding::new(format!("on lavapipe, seed {}: {detail}", campaign.seed_of_round()));
            campaign.record(&finding, "ll", || route.fixture(program))?;
        }
        campaign.done += cases.len() as u64;
    }
    campaign.finish(&format!("programs with addresses on lavapipe, {recursive} of them recursive"))
}

fn launch(route: Route, programs: &[Program]) -> Verdict<Vec<Buffers>> {
    let module = translate(route, &route.text(programs)?)?;
    let place = |(buffer, offset): (usize, u32)| (FIRST_UNBOUND + buffer as u32, u64::from(offset));
    let launches = programs.iter().filter_map(|program| {
        let addresses = program.addresses.as_ref()?;
        let pointers = [Some((0, 0)), Some(addresses.second), addresses.optional];
        let links = addresses.links.map(place);
        let table = Argument {
            addresses: (0..).step_by(8).zip(links.map(|link| link.0)).collect(),
            ..Argument::buffer(links.iter().map(|link| link.1).chain([0]).flat_map(u64::to_le_bytes).collect())
        };
        let arguments = (0..).zip(pointers.map(|spot| Argument::pointer(spot.map(place))).into_iter().chain([table]));
        let buffers = (FIRST_UNBOUND..).zip(program.buffers.clone().map(Argument::buffer));
        let arguments = arguments.chain(buffers).collect();
        Some(Launch { kernel: program.name.clone(), global_size: vec![1], arguments, ..Launch::default() })
    });
    let ran = driver::run_with(Target::Vulkan, module.path(), &Vec::from_iter(launches), &[], PATIENCE);
    let memory = ran.map_err(|failure| blame("lavapipe", failure))?.memory;
    let slots = [FIRST_UNBOUND, FIRST_UNBOUND + 1];
    Ok(memory.into_iter().map(|mut memory| slots.map(|slot| memory.remove(&slot).unwrap_or_default())).collect())
}
