//! The data layout: how wide and how aligned the primitive types are.

use super::Space;

const SPIR: &str = "i64:64-v16:16-v24:32-v32:32-v48:64-v96:128-v192:256-v256:256-v512:512-v1024:1024";

/// The layout that LLVM's tools give a module that only has a triple, in parts.
fn usual(triple: &str) -> Option<[&'static str; 2]> {
    let arch = triple.split('-').next().unwrap_or_default();
    let is_arm = arch.starts_with("arm") && !arch.starts_with("arm64") || arch.starts_with("thumb");
    Some(match arch {
        "spir" => ["p:32:32", SPIR],
        _ if arch.starts_with("spirv32") => ["p:32:32", SPIR],
        _ if arch.starts_with("spir") => ["", SPIR],
        _ if arch.starts_with("dxil") => ["p:32:32", "i1:32-i64:64-v48:16-v96:32-v192:64"],
        "amdgcn" => ["p2:32:32-p3:32:32-p5:32:32-p6:32:32", SPIR],
        "nvptx" | "wasm32" => ["p:32:32", "i64:64-i128:128"],
        "nvptx64" | "riscv64" | "wasm64" => ["", "i64:64-i128:128"],
        // An environment such as `gnux32` or `gnu_ilp32` narrows the pointers.
        "x86_64" | "aarch64" | "arm64" if !triple.ends_with("32") => ["", "i64:64-i128:128-f80:128"],
        "riscv32" => ["p:32:32", "i64:64"],
        "i386" | "i486" | "i586" | "i686" if triple.contains("linux") => ["p:32:32-i128:128", "f64:32-f80:32"],
        "i386" | "i486" | "i586" | "i686" if triple.contains("windows") => ["p:32:32-i128:128", "i64:64"],
        _ if is_arm && !arch.contains("eb") && triple.contains("eabi") => ["p:32:32", "i64:64-v128:64"],
        _ => return None,
    })
}

/// A parsed `target datalayout`. Widths are in bits and alignments in bytes.
#[derive(Clone, Debug)]
pub struct Layout {
    /// Neither the module nor its triple tells the layout, so this is LLVM's default.
    pub is_open: bool,
    pub big_endian: bool,
    /// Where `alloca` allocates.
    pub stack_space: Space,
    /// Where functions live.
    pub program_space: Space,
    pub aggregate_align: u32,
    pointers: Vec<PointerLayout>,
    integers: Vec<(u32, u32)>,
    floats: Vec<(u32, u32)>,
    vectors: Vec<(u32, u32)>,
}

/// The pointers of one address space.
#[derive(Clone, Copy, Debug)]
pub struct PointerLayout {
    space: Space,
    pub bits: u32,
    pub align: u32,
    /// The width at which addresses are computed.
    pub index_bits: u32,
}

impl Default for Layout {
    /// LLVM's own defaults.
    fn default() -> Self {
        Self {
            is_open: false,
            big_endian: false,
            stack_space: Space::FUNCTION,
            program_space: Space::FUNCTION,
            aggregate_align: 1,
            pointers: vec![PointerLayout { space: Space::FUNCTION, bits: 64, align: 8, index_bits: 64 }],
            integers: vec![(1, 1), (8, 1), (16, 2), (32, 4), (64, 4)],
            floats: Vec::new(),
            vectors: Vec::new(),
        }
    }
}

impl Layout {
    /// Parses `text`, or takes the triple's usual layout if it is empty. The error is the bad part.
    pub fn parse<'t>(text: &'t str, triple: &str) -> Result<Self, &'t str> {
        let parts = if text.is_empty() { usual(triple) } else { Some([text, ""]) };
        let mut layout = Self { is_open: parts.is_none(), ..Self::default() };
        for part in parts.into_iter().flatten().flat_map(|parts| parts.split('-')).filter(|part| !part.is_empty()) {
            layout.apply(part).ok_or(part)?;
        }
        Ok(layout)
    }

    fn apply(&mut self, part: &str) -> Option<()> {
        let (kind, rest) = part.split_at_checked(1)?;
        let mut texts = rest.split(':');
        let texts: [Option<&str>; 5] = std::array::from_fn(|_| texts.next());
        let number = |position: usize| texts[position]?.parse::<u32>().ok();
        let align = |position| number(position).map(|bits| (bits / 8).max(1)).filter(|bytes| bytes.is_power_of_two());
        match kind {
            "e" | "E" => self.big_endian = kind == "E",
            "A" => self.stack_space = Space(number(0)?),
            "P" => self.program_space = Space(number(0)?),
            "a" => self.aggregate_align = align(1)?,
            "i" => self.integers.push((number(0)?, align(1)?)),
            "f" => self.floats.push((number(0)?, align(1)?)),
            "v" => self.vectors.push((number(0)?, align(1)?)),
            "p" => {
                let space = texts[0]?.trim_start_matches(char::is_alphabetic);
                let space = Space(if space.is_empty() { 0 } else { space.parse().ok()? });
                let bits = number(1).filter(|bits| (8..=256).contains(bits))?;
                let index_bits = number(4).unwrap_or(bits).clamp(1, 64);
                self.pointers.push(PointerLayout { space, bits, align: align(2)?, index_bits });
            }
            // Mangling, native widths and stack alignment change no size or offset.
            _ => {}
        }
        Some(())
    }

    #[inline]
    pub fn pointer(&self, space: Space) -> PointerLayout {
        let find = |space| self.pointers.iter().rfind(|pointer| pointer.space == space);
        *find(space).or_else(|| find(Space::FUNCTION)).unwrap_or(&self.pointers[0])
    }

    /// An unlisted width is aligned as the next wider listed one, or else as the widest.
    pub fn int_align(&self, bits: u32) -> u32 {
        let widths = self.integers.iter().map(|entry| entry.0);
        let listed = widths.clone().filter(|&width| width >= bits).min().or(widths.max());
        listed_or_natural(&self.integers, listed.unwrap_or(bits).into())
    }

    pub fn float_align(&self, bits: u32) -> u32 {
        listed_or_natural(&self.floats, bits.into())
    }

    pub fn vector_align(&self, bits: u64) -> u32 {
        listed_or_natural(&self.vectors, bits)
    }
}

fn listed_or_natural(listed: &[(u32, u32)], bits: u64) -> u32 {
    let natural = bits.div_ceil(8).min(1 << 31).next_power_of_two() as u32;
    listed.iter().rfind(|entry| u64::from(entry.0) == bits).map_or(natural, |entry| entry.1)
}
