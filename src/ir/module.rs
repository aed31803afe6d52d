//! A module: its values, blocks, functions and globals, and the side tables about them.

use std::ops::{Index, IndexMut};

use bumpalo::Bump;
use cranelift_entity::{PrimaryMap, SecondaryMap};

use super::constant::SMALL_WORDS;
use super::{
    AttributeList, Binding, Block, Convention, Decoration, EntryPoint, Field, Flags, Function, Global, Layout, Map,
    Meta, Metadata, Name, Op, Place, Space, Type, Types, Value,
};

use crate::diagnostic::{Code, Fault, Result};

#[derive(Clone)]
pub struct Module<'a> {
    pub arena: &'a Bump,
    pub types: Types<'a>,
    /// Passes leave dead entries behind, so walk a function's blocks rather than this table.
    pub values: PrimaryMap<Value, ValueData<'a>>,
    pub blocks: PrimaryMap<Block, BlockData>,
    pub functions: PrimaryMap<Function, FunctionData<'a>>,
    pub globals: PrimaryMap<Global, GlobalData<'a>>,
    /// Names of parameters and instructions, where the input gives more than a number.
    pub names: super::ValueMap<Name<'a>>,
    pub block_names: Map<Block, Name<'a>>,
    /// Decorations of globals, functions, parameters and instructions, which the emitter repeats.
    pub decorations: Map<Value, Vec<Decoration<'a>>>,
    /// `Op::Spirv` values in no function, which the emitter writes after the last one.
    pub trailer: Vec<Value>,
    pub source: Source<'a>,
    pub shader: Shader,
    /// The size of a thread's stack, once lowering has given some function one.
    pub stack_bytes: Option<u32>,
    /// The integer in which built-in variables count work-items, once lowering has begun.
    pub id_type: Type,
    /// No edit may leave more values than this.
    pub most_values: usize,
    pub(super) constants: Map<(Type, Op<'a>), Value>,
    pub(super) small_words: [Option<Value>; SMALL_WORDS as usize],
}

#[derive(Clone, Copy, Debug)]
pub struct ValueData<'a> {
    pub op: Op<'a>,
    pub ty: Type,
    pub place: Place,
    pub flags: Flags,
    /// A constant belongs to no function and stands in no block.
    pub is_constant: bool,
}

#[derive(Clone, Debug, Default)]
pub struct BlockData {
    /// Phis first and one terminator last.
    pub insts: Vec<Value>,
    /// What the input says about the terminator.
    pub hints: Hints,
    /// Set by the structurizer on a block that opens a construct.
    pub merge: Option<Merge>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hints {
    /// For the loop whose back edge leaves this block; after structuring, for the loop it opens.
    pub unroll: Option<Unroll>,
    /// Whether the choice should become straight-line code.
    pub flatten: Option<bool>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unroll {
    Never,
    Always,
    Times(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Merge {
    Selection { merge: Block },
    Loop { merge: Block, continue_target: Block },
}

#[derive(Clone, Debug)]
pub struct FunctionData<'a> {
    pub symbol: Symbol<'a>,
    /// The constant that is this function's address.
    pub address: Value,
    pub signature: Type,
    /// A declaration has parameters too.
    pub params: &'a [Value],
    /// Empty in a declaration. The entry comes first and has no predecessor. Once lowering has
    /// begun, every block is reachable and comes after those that dominate it.
    pub blocks: Vec<Block>,
    pub convention: Convention,
    pub attributes: &'a AttributeList<'a>,
    pub personality: Option<Value>,
    /// The garbage collector that `gc` names, if any.
    pub collector: Name<'a>,
    pub entry_point: Option<EntryPoint>,
}

#[derive(Clone, Debug)]
pub struct GlobalData<'a> {
    pub symbol: Symbol<'a>,
    /// The constant that is this global's address. Its type has the address space.
    pub address: Value,
    pub kind: GlobalKind,
    pub content: Type,
    /// `None` in a declaration. An alias has its aliasee here.
    pub initializer: Option<Value>,
    /// `thread_local`, with its model if that is not the most general one, or nothing.
    pub thread_local: &'static str,
    pub attributes: super::Attributes<'a>,
    pub externally_initialized: bool,
    pub binding: Option<Binding>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum GlobalKind {
    Variable,
    Constant,
    Alias,
    IndirectFunction,
}

/// What functions and globals have in common.
#[derive(Clone, Copy, Debug, Default)]
pub struct Symbol<'a> {
    /// Empty where the input gives only a number.
    pub name: Name<'a>,
    pub linkage: Linkage,
    /// `hidden`, `protected` or nothing.
    pub visibility: &'static str,
    /// `unnamed_addr`, `local_unnamed_addr` or nothing.
    pub unnamed_addr: &'static str,
    /// `dllimport`, `dllexport` or nothing.
    pub dll_storage: &'static str,
    pub dso_local: bool,
    pub section: Name<'a>,
    /// The name of its comdat, which is among those of [`Source`].
    pub comdat: Option<Name<'a>>,
    /// In bytes; 0 if the input does not say.
    pub align: u32,
    pub metadata: Metadata<'a>,
    /// No longer part of the module.
    pub removed: bool,
}

impl<'a> Symbol<'a> {
    /// One that a pass makes, and no other module sees.
    pub fn internal(name: Name<'a>) -> Self {
        Self { name, linkage: Linkage::Internal, ..Self::default() }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Linkage {
    #[default]
    External,
    ExternWeak,
    AvailableExternally,
    LinkOnce,
    LinkOnceOdr,
    Weak,
    WeakOdr,
    Common,
    Appending,
    Internal,
    Private,
}

/// What the input says beside the program itself. Passes read it and leave it as it is.
#[derive(Clone, Default)]
pub struct Source<'a> {
    pub file_name: Name<'a>,
    pub triple: Name<'a>,
    pub data_layout: Name<'a>,
    /// Module-level inline assembly.
    pub assembly: Name<'a>,
    pub metadata: Metadata<'a>,
    /// How the linker selects each comdat: `any`, `largest`…
    pub comdats: Map<Name<'a>, &'static str>,
    /// For text input, the byte at which each [`Place`] starts.
    pub text_offsets: SecondaryMap<Value, u32>,
    /// For input with debug information, the source line of each [`Place`].
    pub lines: SecondaryMap<Value, Line>,
    /// The files that `lines` index.
    pub files: Vec<Name<'a>>,
    /// Instruction metadata that some stage may read: `tbaa`, `spirv.Decorations`, `dx.precise`…
    pub attachments: Map<(Place, &'a str), Meta<'a>>,
    /// The token in each call's `convergencectrl` bundle.
    pub convergence_tokens: Map<Value, Value>,
    /// With typed pointers, the pointee that the input declares. It is evidence only.
    pub declared: Vec<(Declared, Type)>,
    /// The types in debug information, if the whole module was read.
    pub descriptions: Vec<super::Description<'a>>,
    /// The structs that those lead to.
    pub structs: Vec<super::SourceStruct<'a>>,
}

impl Source<'_> {
    /// Whether the module names `compiler` as the one that wrote it.
    pub fn is_from(&self, compiler: &str) -> bool {
        self.metadata.get("llvm.ident").item(0).item(0).text().is_some_and(|it| it.as_str().contains(compiler))
    }
}

/// What the host of a Direct3D shader must know, and SPIR-V does not say. Lowering fills it in.
#[derive(Clone, Default)]
pub struct Shader {
    pub resources: Vec<crate::ir::register::ShaderResource>,
    pub features: Vec<&'static str>,
    pub wave_sizes: Option<[u32; 2]>,
    /// That of every entry point.
    pub stage: super::stage::Stage,
    pub variables: Vec<super::stage::StageVariable>,
    /// The inputs and the outputs of each entry point.
    pub signatures: Map<Function, [Vec<super::stage::SignatureElement>; 2]>,
    /// The specialization constant that has the number of samples of the render targets.
    pub sample_count_id: Option<u32>,
    /// Integers of 16 bits are only a minimum precision, and are not worth a feature of the device.
    pub widens_shorts: bool,
}

/// A place in the user's own source. Line 0 is unknown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Line {
    pub file: u32,
    pub line: u32,
    pub column: u32,
}

/// A pointer whose pointee the input declares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declared {
    Param(Value),
    Result(Function),
    Field(Field),
}

macro_rules! index_by_entity {
    ($($entity:ty => $table:ident: $data:ty;)*) => {$(
        impl<'a> Index<$entity> for Module<'a> {
            type Output = $data;

            #[inline]
            fn index(&self, id: $entity) -> &$data {
                &self.$table[id]
            }
        }

        impl<'a> IndexMut<$entity> for Module<'a> {
            #[inline]
            fn index_mut(&mut self, id: $entity) -> &mut $data {
                &mut self.$table[id]
            }
        }
    )*};
}

index_by_entity! {
    Value => values: ValueData<'a>;
    Block => blocks: BlockData;
    Function => functions: FunctionData<'a>;
    Global => globals: GlobalData<'a>;
}

impl<'a> Module<'a> {
    pub fn new(arena: &'a Bump, layout: Layout) -> Self {
        let values = Default::default();
        let globals = Default::default();
        let names = Default::default();
        let block_names = Default::default();
        let decorations = Default::default();
        let trailer = Default::default();
        let source = Default::default();
        let blocks = PrimaryMap::with_capacity(32);
        let functions = PrimaryMap::with_capacity(16);
        let types = Types::new(arena, layout);
        let constants = super::map_with_capacity(112);
        Self {
            arena,
            types,
            values,
            blocks,
            functions,
            globals,
            names,
            block_names,
            decorations,
            trailer,
            source,
            shader: Shader::default(),
            stack_bytes: None,
            id_type: Type::I32,
            most_values: usize::MAX,
            constants,
            small_words: [None; _],
        }
    }

    /// A new instruction or parameter, which the caller puts in its block or function.
    #[inline]
    pub fn add_value(&mut self, ty: Type, op: Op<'a>, place: Place) -> Value {
        self.values.push(ValueData { op, ty, place, flags: Flags::empty(), is_constant: false })
    }

    /// A copy of an instruction, which the caller puts in its block.
    pub fn duplicate(&mut self, inst: Value) -> Value {
        let copy = self.values.push(self[inst]);
        self.copy_annotations(inst, copy);
        copy
    }

    /// Gives `to` the name and the decorations of `from`.
    pub fn copy_annotations(&mut self, from: Value, to: Value) {
        if let Some(&name) = self.names.get(&from) {
            self.names.insert(to, name);
        }
        if let Some(decorations) = self.decorations.get(&from) {
            self.decorations.insert(to, decorations.clone());
        }
    }

    /// Refuses work that would pass the limit on values, if it makes so many `more`.
    #[inline]
    pub fn check_growth(&self, more: u64) -> Result<()> {
        if more.saturating_add(self.values.len() as u64) > self.most_values as u64 {
            Err(self.too_large())
        } else {
            Ok(())
        }
    }

    #[cold]
    fn too_large(&self) -> Fault {
        Fault::new(Code::Limit, format!("lowering this passes the limit of {} values", self.most_values))
    }

    /// A new empty block, which the caller puts in its function.
    pub fn add_block(&mut self) -> Block {
        self.blocks.push(BlockData::default())
    }

    /// A new declaration, with its parameters.
    pub fn add_function(&mut self, symbol: Symbol<'a>, signature: Type) -> Function {
        let pointer = self.types.pointer(self.types.layout.program_space);
        let address = self.constant(pointer, Op::Function(self.functions.next_key()));
        let param_types = self.types.signature(signature).1.iter().enumerate();
        let params = self.arena.alloc_slice_fill_iter(
            param_types.map(|(position, &ty)| self.add_value(ty, Op::Param(position as u32), Place::NOWHERE)),
        );
        self.functions.push(FunctionData {
            symbol,
            address,
            signature,
            params,
            blocks: Vec::new(),
            convention: Convention::default(),
            attributes: AttributeList::EMPTY,
            personality: None,
            collector: Name::default(),
            entry_point: None,
        })
    }

    /// A new variable without an initializer.
    pub fn add_global(&mut self, symbol: Symbol<'a>, space: Space, content: Type) -> Global {
        let pointer = self.types.pointer(space);
        let address = self.constant(pointer, Op::Global(self.globals.next_key()));
        self.globals.push(GlobalData {
            symbol,
            address,
            kind: GlobalKind::Variable,
            content,
            initializer: None,
            thread_local: "",
            attributes: Default::default(),
            externally_initialized: false,
            binding: None,
        })
    }

    #[inline]
    pub fn ty(&self, value: Value) -> Type {
        self[value].ty
    }

    #[inline]
    pub fn op(&self, value: Value) -> Op<'a> {
        self[value].op
    }

    /// The functions that have not been removed, declarations included.
    pub fn live_functions(&self) -> Vec<Function> {
        self.functions.iter().filter(|(_, data)| !data.symbol.removed).map(|(function, _)| function).collect()
    }

    /// The functions that have a body and have not been removed.
    pub fn definitions(&self) -> Vec<Function> {
        let defined = self.functions.iter().filter(|(_, data)| !data.symbol.removed && !data.blocks.is_empty());
        defined.map(|(function, _)| function).collect()
    }

    pub fn live_globals(&self) -> Vec<Global> {
        self.globals.iter().filter(|(_, data)| !data.symbol.removed).map(|(global, _)| global).collect()
    }

    /// A function's instructions, block by block.
    pub fn insts(&self, function: Function) -> impl Iterator<Item = Value> {
        let mut blocks = self[function].blocks.iter();
        let mut insts = [].iter();
        // `flat_map` would keep each visitor out of line, which costs a scan a third of its time.
        std::iter::from_fn(move || {
            loop {
                match insts.next() {
                    Some(&inst) => return Some(inst),
                    None => insts = self[*blocks.next()?].insts.iter(),
                }
            }
        })
    }

    /// The last instruction of a finished block.
    pub fn terminator(&self, block: Block) -> Value {
        self[block].insts[self[block].insts.len() - 1]
    }

    pub fn phis(&self, block: Block) -> &[Value] {
        let insts = &self[block].insts;
        &insts[..insts.iter().take_while(|&&inst| matches!(self[inst].op, Op::Phi(_))).count()]
    }

    /// The function that `value` is the address of.
    #[inline]
    pub fn as_function(&self, value: Value) -> Option<Function> {
        if let Op::Function(function) = self[value].op { Some(function) } else { None }
    }

    /// The integer that a metadata operand holds.
    pub fn meta_int(&self, meta: Meta<'a>) -> Option<u64> {
        self.as_bits(meta.value()?)
    }

    pub fn decorate(&mut self, value: Value, decoration: impl Into<Decoration<'a>>) {
        let list = self.decorations.entry(value).or_default();
        let decoration = decoration.into();
        if !list.contains(&decoration) {
            list.push(decoration);
        }
    }

    /// Formats a new name into the arena.
    pub fn new_name(&self, text: std::fmt::Arguments<'_>) -> Name<'a> {
        Name(self.arena.alloc_slice_copy(text.to_string().as_bytes()))
    }

    /// The same module, which from now on allocates in `arena`.
    pub fn move_to<'b>(self, arena: &'b Bump) -> Module<'b>
    where
        'a: 'b,
    {
        let mut module: Module<'b> = self;
        (module.arena, module.types.arena) = (arena, arena);
        module
    }
}

impl Module<'_> {
    /// Whether the function is a kernel in OpenCL's sense, and not a shader.
    pub fn is_kernel(&self, function: Function) -> bool {
        matches!(
            self[function].convention,
            Convention::SPIR_KERNEL | Convention::PTX_KERNEL | Convention::AMDGPU_KERNEL
        )
    }
}
