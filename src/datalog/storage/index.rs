//! The indices behind both providers: rows in one vector, chained by key.

use std::hash::Hash;
use std::iter::{self, Once};
use std::marker::PhantomData;
use std::{mem, slice};

use ascent::internal::{
    RelFullIndexRead, RelFullIndexWrite, RelIndexMerge, RelIndexRead, RelIndexReadAll, RelIndexWrite, ToRelIndex,
};

use crate::ir::{Block, Field, Function, Global, Map, Space, Type, Value};

/// A column of small numbers, which can index a table.
pub trait Key {
    /// The position in the table.
    fn slot(&self) -> usize;
}

macro_rules! entity_keys {
    ($($entity:ty),*) => {$(
        impl Key for $entity {
            fn slot(&self) -> usize {
                // The id that stands for none, such as the site of a field, is the greatest of all.
                self.as_u32().wrapping_add(1) as usize
            }
        }
    )*};
}
entity_keys!(Value, Block, Function, Global, Type, Field);

impl Key for u32 {
    fn slot(&self) -> usize {
        *self as usize
    }
}

impl Key for Space {
    fn slot(&self) -> usize {
        self.0 as usize
    }
}

/// The number of a row, counted from 1, so that zeroed memory is an empty table.
type Link = u32;
const END: Link = 0;

/// What an index makes room for at once. Most never outgrow it, and growing costs more than filling.
const FIRST_ROWS: usize = 28;

/// Finds the newest row of each key.
pub trait Heads<K>: Default {
    fn get(&self, key: &K) -> Link;
    /// Returns the link that was there before.
    fn set(&mut self, key: &K, link: Link) -> Link;
}

/// Heads for an index without key columns.
#[derive(Default)]
pub struct Everything(Link);

impl Heads<()> for Everything {
    fn get(&self, (): &()) -> Link {
        self.0
    }

    fn set(&mut self, (): &(), link: Link) -> Link {
        mem::replace(&mut self.0, link)
    }
}

/// Heads for one [`Key`] column.
#[derive(Default)]
pub struct Table(Vec<Link>);

impl Table {
    #[cold]
    fn grow(&mut self, slot: usize) {
        self.0.resize((slot + 1).next_multiple_of(128), END);
    }
}

impl<K: Key> Heads<(K,)> for Table {
    #[inline]
    fn get(&self, (key,): &(K,)) -> Link {
        self.0.get(key.slot()).copied().unwrap_or(END)
    }

    #[inline]
    fn set(&mut self, (key,): &(K,), link: Link) -> Link {
        if key.slot() >= self.0.len() {
            self.grow(key.slot());
        }
        mem::replace(&mut self.0[key.slot()], link)
    }
}

/// Heads for any other key.
pub struct Hashed<K>(Map<K, Link>);

impl<K> Default for Hashed<K> {
    fn default() -> Self {
        Self(Map::default())
    }
}

impl<K: Clone + Eq + Hash> Heads<K> for Hashed<K> {
    fn get(&self, key: &K) -> Link {
        self.0.get(key).copied().unwrap_or(END)
    }

    fn set(&mut self, key: &K, link: Link) -> Link {
        if self.0.capacity() == 0 {
            self.0.reserve(FIRST_ROWS / 2);
        }
        if link == END { self.0.remove(key) } else { self.0.insert(key.clone(), link) }.unwrap_or(END)
    }
}

pub struct Row<K, V> {
    key: K,
    value: V,
    older: Link,
}

/// The rows of a relation, found by their key columns `K`.
pub struct Index<K, V, H> {
    rows: Vec<Row<K, V>>,
    heads: H,
}

impl<K, V, H: Default> Default for Index<K, V, H> {
    fn default() -> Self {
        Self { rows: Vec::new(), heads: H::default() }
    }
}

/// The rows of one key, newest first.
pub struct Matches<'a, K, V> {
    rows: &'a [Row<K, V>],
    next: Link,
}

impl<K, V> Clone for Matches<'_, K, V> {
    fn clone(&self) -> Self {
        Self { ..*self }
    }
}

impl<'a, K, V> Iterator for Matches<'a, K, V> {
    type Item = &'a V;

    #[inline]
    fn next(&mut self) -> Option<&'a V> {
        let row = self.rows.get((self.next as usize).wrapping_sub(1))?;
        self.next = row.older;
        Some(&row.value)
    }
}

impl<K, V, H: Heads<K>> RelIndexWrite for Index<K, V, H> {
    type Key = K;
    type Value = V;

    #[inline(never)]
    fn index_insert(&mut self, key: K, value: V) {
        if self.rows.capacity() == 0 {
            self.rows = Vec::with_capacity(FIRST_ROWS);
        }
        let older = self.heads.set(&key, self.rows.len() as Link + 1);
        self.rows.push(Row { key, value, older });
    }
}

impl<K, V, H: Heads<K>> RelIndexMerge for Index<K, V, H> {
    fn move_index_contents(from: &mut Self, to: &mut Self) {
        if from.rows.len() > to.rows.len() {
            mem::swap(from, to);
        }
        // Emptied key by key, so that a round of recursion costs its rows and not a whole table.
        for row in from.rows.drain(..) {
            from.heads.set(&row.key, END);
            to.index_insert(row.key, row.value);
        }
    }

    #[inline(never)]
    fn merge_delta_to_total_new_to_delta(new: &mut Self, delta: &mut Self, total: &mut Self) {
        if !delta.rows.is_empty() {
            Self::move_index_contents(delta, total);
        }
        if !new.rows.is_empty() {
            mem::swap(new, delta);
        }
    }
}

impl<'a, K: 'a, V: 'a, H: Heads<K>> RelIndexRead<'a> for Index<K, V, H> {
    type Key = K;
    type Value = &'a V;
    type IteratorType = Matches<'a, K, V>;

    #[inline]
    fn index_get(&'a self, key: &K) -> Option<Matches<'a, K, V>> {
        let next = self.heads.get(key);
        (next != END).then_some(Matches { rows: &self.rows, next })
    }

    fn len_estimate(&self) -> usize {
        self.rows.len()
    }

    fn is_empty(&self) -> bool {
        self.rows.is_empty()
    }
}

/// Every row, each as a group of its own.
pub struct Rows<'a, K, V>(slice::Iter<'a, Row<K, V>>);

impl<'a, K, V> Iterator for Rows<'a, K, V> {
    type Item = (&'a K, Once<&'a V>);

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        self.0.next().map(|row| (&row.key, iter::once(&row.value)))
    }
}

impl<'a, K: 'a, V: 'a, H> RelIndexReadAll<'a> for Index<K, V, H> {
    type Key = &'a K;
    type Value = &'a V;
    type ValueIteratorType = Once<&'a V>;
    type AllIteratorType = Rows<'a, K, V>;

    fn iter_all(&'a self) -> Rows<'a, K, V> {
        Rows(self.rows.iter())
    }
}

impl<K, V, H: Heads<K>> RelFullIndexRead<'_> for Index<K, V, H> {
    type Key = K;

    #[inline]
    fn contains_key(&self, key: &K) -> bool {
        !self.rows.is_empty() && self.heads.get(key) != END
    }
}

impl<K: Clone, V, H: Heads<K>> RelFullIndexWrite for Index<K, V, H> {
    type Key = K;
    type Value = V;

    #[inline]
    fn insert_if_not_present(&mut self, key: &K, value: V) -> bool {
        let is_new = !self.contains_key(key);
        if is_new {
            self.index_insert(key.clone(), value);
        }
        is_new
    }
}

/// Stands where ascent would look for a row that is already there, and never finds one.
pub struct Bag<K, V>(PhantomData<(K, V)>);

impl<K, V> Default for Bag<K, V> {
    fn default() -> Self {
        Self(PhantomData)
    }
}

impl<K, V> RelIndexWrite for Bag<K, V> {
    type Key = K;
    type Value = V;

    fn index_insert(&mut self, _: K, _: V) {}
}

impl<K, V> RelIndexMerge for Bag<K, V> {
    fn move_index_contents(_: &mut Self, _: &mut Self) {}
}

impl<K, V> RelFullIndexRead<'_> for Bag<K, V> {
    type Key = K;

    fn contains_key(&self, _: &K) -> bool {
        false
    }
}

impl<K: Clone, V> RelFullIndexWrite for Bag<K, V> {
    type Key = K;
    type Value = V;

    fn insert_if_not_present(&mut self, _: &K, _: V) -> bool {
        true
    }
}

/// Says that a type is its own index, with nothing shared between the indices of a relation.
macro_rules! own_index {
    ($name:ident<$($parameter:ident),*>) => {
        impl<$($parameter,)* Shared> ToRelIndex<Shared> for $name<$($parameter),*> {
            type RelIndex<'a> = &'a Self where Self: 'a, Shared: 'a;
            type RelIndexWrite<'a> = &'a mut Self where Self: 'a, Shared: 'a;

            fn to_rel_index<'a>(&'a self, _: &'a Shared) -> &'a Self {
                self
            }

            fn to_rel_index_write<'a>(&'a mut self, _: &'a mut Shared) -> &'a mut Self {
                self
            }
        }
    };
}
own_index!(Index<K, V, H>);
own_index!(Bag<K, V>);
