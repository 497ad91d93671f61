//! Typed `u32` ids, and the flat tables that they index.

use std::fmt;
use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

pub trait Id: Copy {
    fn from_index(index: usize) -> Self;
    fn index(self) -> usize;
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub u32);

        impl $name {
            /// Stands for "none" in dense tables.
            pub const NONE: Self = Self(u32::MAX);

            #[inline]
            pub fn some(self) -> Option<Self> {
                (self != Self::NONE).then_some(self)
            }
        }

        impl Id for $name {
            #[inline]
            fn from_index(index: usize) -> Self {
                Self(index as u32)
            }
            #[inline]
            fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                write!(f, concat!($prefix, "{}"), self.0)
            }
        }
    )*};
}

ids! {
    /// An instruction, and its result.
    Value "%";
    Block "b";
    LoopId "loop";
    GlobalId "@";
}

impl Value {
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);
    /// The 32-bit zero.
    pub const ZERO: Self = Self(2);
    /// 32 bits that nobody may rely on.
    pub const UNDEF: Self = Self(3);

    #[inline]
    pub fn from_bool(value: bool) -> Self {
        Self(value.into())
    }

    #[inline]
    pub fn as_bool(self) -> Option<bool> {
        (self <= Self::TRUE).then_some(self == Self::TRUE)
    }
}

impl Block {
    pub const ENTRY: Self = Self(0);
}

/// A vector that only its own kind of id indexes: an arena, or a side table of one.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Table<I, T> {
    items: Vec<T>,
    id: PhantomData<I>,
}

impl<I, T> Default for Table<I, T> {
    fn default() -> Self {
        Self { items: Vec::new(), id: PhantomData }
    }
}

impl<I: Id, T> Table<I, T> {
    pub fn with_capacity(capacity: usize) -> Self {
        Self { items: Vec::with_capacity(capacity), id: PhantomData }
    }

    pub fn filled(len: usize, item: T) -> Self
    where
        T: Clone,
    {
        // `vec!` asks for zeroed memory where it can, and glibc's `calloc` passes its per-thread cache by.
        let mut items = Vec::with_capacity(len);
        items.resize(len, item);
        Self { items, id: PhantomData }
    }

    /// The entry for `id`, growing the table with `fill` to reach it.
    #[inline]
    pub fn reach(&mut self, id: I, fill: T) -> &mut T
    where
        T: Clone,
    {
        if id.index() >= self.items.len() {
            self.grow(id, fill);
        }
        &mut self[id]
    }

    #[cold]
    fn grow(&mut self, id: I, fill: T)
    where
        T: Clone,
    {
        self.items.resize((id.index() + 1).next_power_of_two().max(64), fill);
    }

    #[inline]
    pub fn push(&mut self, item: T) -> I {
        let id = I::from_index(self.items.len());
        self.items.push(item);
        id
    }

    #[inline]
    pub fn get(&self, id: I) -> Option<&T> {
        self.items.get(id.index())
    }

    #[inline]
    pub fn get_mut(&mut self, id: I) -> Option<&mut T> {
        self.items.get_mut(id.index())
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.items.len()
    }

    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = I> + use<I, T> {
        (0..self.items.len()).map(I::from_index)
    }

    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (I, &T)> {
        self.items.iter().enumerate().map(|(index, item)| (I::from_index(index), item))
    }
}

impl<I, T> FromIterator<T> for Table<I, T> {
    fn from_iter<Items: IntoIterator<Item = T>>(items: Items) -> Self {
        Self { items: items.into_iter().collect(), id: PhantomData }
    }
}

impl<I: Id, T> Index<I> for Table<I, T> {
    type Output = T;
    #[inline]
    fn index(&self, id: I) -> &T {
        &self.items[id.index()]
    }
}

impl<I: Id, T> IndexMut<I> for Table<I, T> {
    #[inline]
    fn index_mut(&mut self, id: I) -> &mut T {
        &mut self.items[id.index()]
    }
}
