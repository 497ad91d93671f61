//! JSON as people save it: with a byte-order mark, numbers as strings, and a suggestion for a mistyped name.

use std::fmt;
use std::marker::PhantomData;
use std::path::Path;

use serde::de::{self, DeserializeOwned, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Error, Result, files};

const MAX_JSON_BYTES: u64 = 16 << 20;

/// Reads a JSON file. It is UTF-8 unless it has a byte-order mark.
pub(crate) fn read(path: &Path) -> Result<String> {
    let bytes = files::read(path, MAX_JSON_BYTES)?;
    let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
    let text = text.trim_end_matches('\0');
    if text.contains('\0') {
        return Err(Error::file(path, "not JSON: it has zero bytes; save it as UTF-8"));
    }
    Ok(text.to_owned())
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T> {
    serde_json::from_str(text).map_err(|error| {
        Error::Invalid(if error.is_syntax() { with_quote(&error, text) } else { with_suggestion(error) })
    })
}

/// Serde says only what it expected, and the cause is more often what it found: a comment, say.
fn with_quote(error: &serde_json::Error, text: &str) -> String {
    let line = text.lines().nth(error.line().saturating_sub(1)).unwrap_or_default();
    let found = line.get(error.column().saturating_sub(1)..).unwrap_or(line);
    format!("not JSON: {error}, at `{found:.20}`")
}

/// Serde words a wrong name as "unknown field `x`, expected one of `a`, `b`".
fn with_suggestion(error: serde_json::Error) -> String {
    let message = error.to_string();
    if !(message.starts_with("unknown field") || message.starts_with("unknown variant")) {
        return message;
    }
    let mut names = message.split('`').skip(1).step_by(2);
    let wrong = names.next().unwrap_or_default();
    format!("{message}{}", suggestion(wrong, names))
}

/// "; did you mean `x`?" for the name most like `wrong`, or nothing if none is close.
pub(crate) fn suggestion<'a>(wrong: &str, names: impl IntoIterator<Item = &'a str>) -> String {
    rdna_recomp_abi::nearest_name(wrong, names).map(|name| format!("; did you mean `{name}`?")).unwrap_or_default()
}

/// The value that `name` has in `table`, in any case. `what` is the kind of name, for the error.
pub(crate) fn look_up<T: Copy>(what: &str, name: &str, table: &[(&str, T)]) -> Result<T> {
    let found = table.iter().find(|(known, _)| known.eq_ignore_ascii_case(name));
    found.map(|&(_, value)| value).ok_or_else(|| {
        Error::Invalid(format!("unknown {what} `{name}`{}", suggestion(name, table.iter().map(|(known, _)| *known))))
    })
}

/// An integer that is read from a number or from a string such as `"0x1f00"`, and written in hexadecimal.
#[derive(Clone, Copy, Default)]
pub(crate) struct Hex<T>(pub T);

impl<T: fmt::LowerHex> Serialize for Hex<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{:#x}", self.0))
    }
}

impl<'de, T: TryFrom<u64>> Deserialize<'de> for Hex<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        number(deserializer).map(Hex)
    }
}

/// For `deserialize_with`: reads as [`Hex`] does.
pub(crate) fn number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(deserializer: D) -> std::result::Result<T, D::Error> {
    deserializer.deserialize_any(NumberVisitor(PhantomData))
}

/// For `deserialize_with`: reads as `Option<Hex>` does.
pub(crate) fn optional_number<'de, D: Deserializer<'de>, T: TryFrom<u64>>(
    deserializer: D,
) -> std::result::Result<Option<T>, D::Error> {
    Ok(Option::<Hex<T>>::deserialize(deserializer)?.map(|number| number.0))
}

struct NumberVisitor<T>(PhantomData<T>);

impl<T: TryFrom<u64>> Visitor<'_> for NumberVisitor<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "an unsigned {}-bit integer, or a string such as \"0x1f00\"", size_of::<T>() * 8)
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> std::result::Result<T, E> {
        T::try_from(value).map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    /// Some JSON writers give every number a point. Above 2^53 it may have been rounded.
    fn visit_f64<E: de::Error>(self, value: f64) -> std::result::Result<T, E> {
        let is_exact = value.fract() == 0.0 && (0.0..(1_u64 << f64::MANTISSA_DIGITS) as f64).contains(&value);
        if is_exact { self.visit_u64(value as u64) } else { Err(E::invalid_value(de::Unexpected::Float(value), &self)) }
    }

    fn visit_str<E: de::Error>(self, text: &str) -> std::result::Result<T, E> {
        let digits = text.trim().to_ascii_lowercase().replace('_', "");
        let value = digits.strip_prefix("0x").map_or_else(|| digits.parse(), |hex| u64::from_str_radix(hex, 16));
        self.visit_u64(
            value.map_err(|_| E::invalid_value(de::Unexpected::Str(text), &NumberVisitor::<T>(PhantomData)))?,
        )
    }
}

/// A JSON object as its entries in order. A name that occurs twice is an error, since one value would be lost.
pub(crate) struct Entries<V>(pub Vec<(String, V)>);

impl<V> Default for Entries<V> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<V: Serialize> Serialize for Entries<V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> std::result::Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

impl<'de, V: Deserialize<'de>> Deserialize<'de> for Entries<V> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de, V: Deserialize<'de>> Visitor<'de> for Entries<V> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: de::MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        let mut seen = std::collections::HashSet::new();
        while let Some((name, value)) = map.next_entry::<String, V>()? {
            if !seen.insert(name.to_lowercase()) {
                return Err(de::Error::custom(format_args!("`{name}` is given twice")));
            }
            self.0.push((name, value));
        }
        Ok(self)
    }
}
