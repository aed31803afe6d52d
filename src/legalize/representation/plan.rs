//! Asks the rules what each type becomes, and makes those types when they are first needed.

use cranelift_entity::SecondaryMap;

use crate::config::profile::Profile;
use crate::diagnostic::{Code, Fault, Result};
use crate::ir::{Field, FieldData, Float, Map, Module, Type, TypeKind, Types, print};
use crate::rules::legalize::representation::{Form, Representation, Storage};

pub struct Plan {
    forms: SecondaryMap<Type, Option<Form>>,
    storage: SecondaryMap<Type, Option<Storage>>,
    /// Whether any type at all has a form.
    pub has_forms: bool,
    own_layout: bool,
    carriers: Map<Type, Type>,
    stored: Map<Type, Type>,
    /// The field in storage that stands for each field of a struct.
    stored_fields: Map<Field, Field>,
    weights: Map<Type, u64>,
}

impl Plan {
    pub fn new(module: &Module<'_>, profile: &Profile<'_>, widths: &[u32]) -> Self {
        let own_layout = profile.target.has_own_layout;
        let mut rules = Representation::default();
        rules.int_width.extend(widths.iter().map(|&width| (width,)));
        rules.lane_count.extend(profile.target.lane_counts.iter().map(|&lanes| (lanes,)));
        rules.own_layout.push((own_layout,));
        module.types.all().for_each(|ty| describe(&mut rules, &module.types, ty));
        rules.run();
        profile.report(module, &rules);

        let forms = Default::default();
        let storage = Default::default();
        let carriers = Default::default();
        let stored = Default::default();
        let stored_fields = Default::default();
        let weights = Default::default();
        let has_forms = !rules.form.is_empty();
        let mut plan = Self { forms, storage, has_forms, own_layout, carriers, stored, stored_fields, weights };
        rules.form.into_iter().for_each(|(ty, form)| plan.forms[ty] = Some(form));
        rules.storage.into_iter().for_each(|(ty, storage)| plan.storage[ty] = Some(storage));
        plan
    }

    #[inline]
    pub fn form(&self, ty: Type) -> Option<Form> {
        self.forms[ty]
    }

    #[inline]
    pub fn storage(&self, ty: Type) -> Option<Storage> {
        self.storage[ty]
    }

    /// OpenCL has a `phi` of handles, but no `select`.
    pub fn branches_to_choose(&self, types: &Types<'_>, ty: Type) -> bool {
        self.own_layout && types.has_handle(ty)
    }

    /// OpenCL's kernels take structs, but no arrays.
    pub fn wraps_argument(&self, types: &Types<'_>, ty: Type) -> bool {
        self.own_layout && matches!(types[ty], TypeKind::Array { .. })
    }

    /// The type of the values that stand for those of `ty`.
    pub fn carrier(&mut self, types: &mut Types<'_>, ty: Type) -> Type {
        let Some(form) = self.form(ty) else { return ty };
        if let Some(&carrier) = self.carriers.get(&ty) {
            return carrier;
        }
        let carrier = match (form, types[ty]) {
            (Form::Limbs { width, count }, _) => {
                let limb = types.int(width);
                repeated(types, limb, count.into())
            }
            (Form::Pieces(lanes), _) => {
                let piece = self.piece(types, ty);
                repeated(types, piece, types.member_count(ty) / u64::from(lanes))
            }
            (Form::Members, TypeKind::Array { element, length }) => {
                let element = self.carrier(types, element);
                types.array(element, length)
            }
            (Form::Members, TypeKind::Struct(body)) => {
                let members: Vec<Type> =
                    body.fields.iter().map(|&field| self.carrier(types, types[field].ty)).collect();
                types.new_struct(body.name, &members, false)
            }
            _ => types.literal_struct(&[], false),
        };
        self.carriers.insert(ty, carrier);
        carrier
    }

    /// How many lanes each piece of a vector has; 1 for a scalar.
    pub fn piece_lanes(&self, types: &Types<'_>, ty: Type) -> u32 {
        if let Some(Form::Pieces(lanes)) = self.form(ty) { lanes } else { types.lanes(ty).unwrap_or(1) }
    }

    /// The type of each piece of a vector.
    pub fn piece(&mut self, types: &mut Types<'_>, ty: Type) -> Type {
        let lane = self.carrier(types, types.scalar(ty));
        with_lanes(types, lane, self.piece_lanes(types, ty))
    }

    /// The type that memory of type `ty` has.
    pub fn stored(&mut self, types: &mut Types<'_>, ty: Type) -> Result<Type> {
        let Some(storage) = self.storage(ty) else { return Ok(ty) };
        if let Some(&stored) = self.stored.get(&ty) {
            return Ok(stored);
        }
        let size = types.size(ty);
        let stored = match (storage, types[ty]) {
            (Storage::Units(bytes), _) => {
                let unit = types.int(8 * bytes);
                repeated(types, unit, size / u64::from(bytes))
            }
            (Storage::Pieces, _) => {
                let piece = self.piece(types, ty);
                repeated(types, piece, size / types.size(piece))
            }
            (Storage::Members, TypeKind::Array { element, length }) => {
                let element = self.stored(types, element)?;
                types.array(element, length)
            }
            (Storage::Members, _) => self.stored_struct(types, ty)?,
            (Storage::Empty, _) => types.literal_struct(&[], false),
        };
        if types.size(stored) != size || self.own_layout && types.size(Type::I8) != 1 {
            let message =
                format!("the data layout gives `{}` a size that the target cannot match", print::ty(types, ty));
            return Err(Fault::new(Code::UnsupportedTarget, message).help("compile for `spir` or `spir64`"));
        }
        self.stored.insert(ty, stored);
        Ok(stored)
    }

    /// A target with a layout of its own gets a packed struct whose padding is spelled out.
    fn stored_struct(&mut self, types: &mut Types<'_>, ty: Type) -> Result<Type> {
        let TypeKind::Struct(body) = types[ty] else { return Ok(ty) };
        let mut members = Vec::new();
        let mut positions = Vec::new();
        let mut end = 0;
        for field in body.fields.iter().map(Some).chain([None]) {
            let offset = field.map_or(types.size(ty), |&field| types[field].offset);
            if self.own_layout && offset > end {
                members.push((types.array(Type::I8, offset - end), end));
            }
            if let Some(&field) = field {
                let stored = self.stored(types, types[field].ty)?;
                positions.push(members.len());
                members.push((stored, offset));
                end = offset.saturating_add(types.size(stored));
            }
        }
        let packed = body.packed || self.own_layout;
        let stored = types.struct_at_offsets(body.name, &members, packed, types.size(ty), types.align(ty));
        for (&old, position) in body.fields.iter().zip(positions) {
            let new = types.fields_of(stored)[position];
            let FieldData { name, decorations, .. } = types[old];
            types.fields[new] = FieldData { name, decorations, source: Some(old), ..types[new] };
            self.stored_fields.insert(old, new);
        }
        Ok(stored)
    }

    /// Where the member at `position` of an aggregate stands in its storage, once that is made.
    pub fn stored_position(&self, types: &Types<'_>, ty: Type, position: u32) -> u32 {
        let field = types.fields_of(ty).get(position as usize).and_then(|field| self.stored_fields.get(field));
        field.map_or(position, |&field| types.position(field))
    }

    /// How many words and lanes a value has, as a measure of the work that it can cause.
    pub fn weight(&mut self, types: &Types<'_>, ty: Type) -> u64 {
        match types[ty] {
            TypeKind::Array { element, .. } | TypeKind::Vector { element, .. } => {
                self.weight(types, element).saturating_mul(types.member_count(ty).max(1))
            }
            TypeKind::Struct(body) => self.weights.get(&ty).copied().unwrap_or_else(|| {
                let weights = body.fields.iter().map(|&field| self.weight(types, types[field].ty));
                let weight = weights.fold(1, u64::saturating_add);
                self.weights.insert(ty, weight);
                weight
            }),
            _ => types.size(ty).div_ceil(4).max(1),
        }
    }
}

/// A vector of `lane`, or `lane` itself.
pub fn with_lanes(types: &mut Types<'_>, lane: Type, lanes: u32) -> Type {
    if lanes == 1 { lane } else { types.vector(lane, lanes) }
}

/// An array of `part`, or `part` itself.
fn repeated(types: &mut Types<'_>, part: Type, count: u64) -> Type {
    if count == 1 { part } else { types.array(part, count) }
}

fn describe(rules: &mut Representation, types: &Types<'_>, ty: Type) {
    match types[ty] {
        TypeKind::Int(bits) => rules.integer.push((ty, bits)),
        TypeKind::Float(Float::Half | Float::Single | Float::Double) => {}
        TypeKind::Float(float) => rules.foreign_float.push((ty, float.bits())),
        TypeKind::Pointer { .. } => rules.pointer.push((ty,)),
        TypeKind::Vector { element, lanes } => rules.vector.push((ty, element, lanes)),
        TypeKind::Array { element, length } => {
            rules.empty_array.extend((length == 0).then_some((ty,)));
            return rules.member_of.push((element, ty));
        }
        TypeKind::Struct(body) => {
            let members = body.fields.iter().map(|&field| types[field].ty);
            let strictest = members.clone().map(|member| types.align(member)).max().unwrap_or(1);
            rules.overaligned.extend((types.align(ty) > strictest).then_some((ty,)));
            return rules.member_of.extend(members.map(|member| (member, ty)));
        }
        _ => return,
    }
    rules.measured.push((ty, types.size(ty), types.align(ty).into(), types.store_size(ty).next_power_of_two()));
}
