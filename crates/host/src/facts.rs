//! A profile as named facts: for setting one by name, and for saving and loading all of them.
//!
//! ```json
//! { "format": 1, "features": ["shaderInt64"], "quirks": [], "subgroupSize": 32, "maxPushConstantsSize": 256 }
//! ```
//!
//! A fact that a file leaves out has the value of [`Host::minimal`], so a file stays good when facts are added.

use std::fmt;

use rdna_recomp_abi::nearest_name;
use serde::de::{self, Error as _, MapAccess, Visitor};
use serde::ser::SerializeMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Feature, Host, Independence, Limits, Quirks};

/// Changes only if a fact goes or changes its meaning.
const FORMAT: u32 = 1;
/// These two set several facts at once, so a file's are applied before its others.
const DRIVER_ID: &str = "driverID";
const SUBGROUP_SIZE: &str = "subgroupSize";
const LISTS: [&str; 2] = ["features", "quirks"];

/// Why a fact could not be read or set.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct FactError(String);

/// A field's type, as the number that Vulkan has for it.
trait Fact: Sized {
    fn to_number(&self) -> u32;
    fn from_number(number: u32) -> Option<Self>;
}

impl Fact for u32 {
    fn to_number(&self) -> u32 {
        *self
    }

    fn from_number(number: u32) -> Option<u32> {
        Some(number)
    }
}

impl Fact for bool {
    fn to_number(&self) -> u32 {
        (*self).into()
    }

    fn from_number(number: u32) -> Option<bool> {
        Some(number != 0)
    }
}

impl Fact for Independence {
    fn to_number(&self) -> u32 {
        *self as u32
    }

    fn from_number(number: u32) -> Option<Independence> {
        [Self::F32Only, Self::All, Self::None].into_iter().find(|known| known.to_number() == number)
    }
}

macro_rules! fields {
    ($($field:ident $name:expr;)*) => {
        const FIELDS: &[&str] = &[$($name),*];

        impl Host {
            fn field(&self, name: &str) -> Option<u32> {
                // This names every field, so that a new one cannot be left out of saved profiles.
                let Host { features: _, quirks: _, limits: _, $($field),* } = self;
                $(if name == $name { return Some($field.to_number()); })*
                None
            }

            /// `None` if there is no such field, or it has no such value.
            fn set_field(&mut self, name: &str, value: u32) -> Option<()> {
                $(if name == $name { return Fact::from_number(value).map(|value| self.$field = value); })*
                None
            }
        }
    };
}

fields! {
    subgroup_size SUBGROUP_SIZE;
    min_subgroup_size "minSubgroupSize";
    max_subgroup_size "maxSubgroupSize";
    subgroup_stages "subgroupSupportedStages";
    subgroup_size_stages "requiredSubgroupSizeStages";
    fused_fma "fusedFma";
    ordered_zeros "orderedZeros";
    precise_transcendentals "preciseTranscendentals";
    flushes_only_f32 "flushesOnlyFloat32";
    denorm_independence "denormBehaviorIndependence";
    rounding_independence "roundingModeIndependence";
}

/// The facts that are numbers.
fn number_names() -> impl Iterator<Item = &'static str> {
    FIELDS.iter().chain(Limits::NAMES).copied()
}

pub(crate) fn unknown<'a>(what: &str, name: &str, names: impl IntoIterator<Item = &'a str>) -> FactError {
    let hint = nearest_name(name, names).map(|near| format!("; did you mean {near:?}?")).unwrap_or_default();
    let name: String = name.chars().take(64).collect();
    FactError(format!("a host profile has no {what}{name:?}{hint}"))
}

impl Host {
    /// Reads a fact that [`Host::set`] can set, other than `driverID`.
    ///
    /// # Errors
    /// There is no such fact.
    pub fn get(&self, name: &str) -> Result<u32, FactError> {
        let feature = Feature::from_name(name).map(|feature| self.features.contains(feature).into());
        let found = feature.or_else(|| self.field(name)).or_else(|| self.limits.clone().by_name(name).copied());
        let features = Feature::ALL.iter().map(|feature| feature.name());
        found.ok_or_else(|| unknown("", name, number_names().chain(features).chain(LISTS).chain([DRIVER_ID])))
    }

    /// Sets one fact by Vulkan's name for it: a feature (`shaderFloat16`), a limit (`maxComputeSharedMemorySize`) or a
    /// property. `subgroupSize` sets the least and greatest size too, and `driverID` calls [`Host::set_driver`].
    ///
    /// # Errors
    /// There is no such fact, or it cannot have that value.
    pub fn set(&mut self, name: &str, value: u32) -> Result<(), FactError> {
        if let Some(feature) = Feature::from_name(name) {
            self.features.set(feature, value != 0);
        } else if let Some(limit) = self.limits.by_name(name) {
            *limit = value;
        } else if name == SUBGROUP_SIZE {
            *self = self.clone().with_subgroup_size(value);
        } else if name == DRIVER_ID {
            self.set_driver(value);
        } else if self.set_field(name, value).is_none() {
            self.get(name)?;
            return Err(FactError(format!("{name} cannot be {value}")));
        }
        Ok(())
    }
}

impl Serialize for Host {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(Some(1 + LISTS.len() + number_names().count()))?;
        map.serialize_entry("format", &FORMAT)?;
        map.serialize_entry("features", &self.features)?;
        map.serialize_entry("quirks", &self.quirks.iter_names().map(|(name, _)| name).collect::<Vec<_>>())?;
        for name in number_names() {
            map.serialize_entry(name, &self.get(name).map_err(serde::ser::Error::custom)?)?;
        }
        map.end()
    }
}

impl<'de> Deserialize<'de> for Host {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Host, D::Error> {
        deserializer.deserialize_map(HostVisitor)
    }
}

struct HostVisitor;

impl<'de> Visitor<'de> for HostVisitor {
    type Value = Host;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a host profile, as `recomp host` writes it")
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Host, A::Error> {
        let (mut host, mut quirks) = (Host::minimal(), None);
        let (mut seen, mut numbers) = (Vec::new(), Vec::new());
        while let Some(name) = map.next_key::<String>()? {
            if seen.contains(&name) {
                return Err(A::Error::custom(format_args!("{name:?} is given twice")));
            }
            match &*name {
                "format" => match map.next_value()? {
                    Number(FORMAT) => {}
                    Number(other) => {
                        return Err(A::Error::custom(format_args!(
                            "this is profile format {other}; only format {FORMAT} can be read"
                        )));
                    }
                },
                // For people only.
                "device" => drop(map.next_value::<String>()?),
                "features" => host.features = map.next_value()?,
                "quirks" => quirks = Some(named_quirks(map.next_value()?).map_err(A::Error::custom)?),
                _ => {
                    if name != DRIVER_ID {
                        host.get(&name).map_err(A::Error::custom)?;
                    }
                    numbers.push((name.clone(), map.next_value::<Number>()?.0));
                }
            }
            seen.push(name);
        }
        if !seen.iter().any(|name| name == "format") {
            return Err(A::Error::missing_field("format"));
        }
        numbers.sort_by_key(|(name, _)| name != DRIVER_ID && name != SUBGROUP_SIZE);
        numbers.iter().try_for_each(|(name, value)| host.set(name, *value)).map_err(A::Error::custom)?;
        host.quirks = quirks.unwrap_or(host.quirks);
        Ok(host)
    }
}

fn named_quirks(names: Vec<String>) -> Result<Quirks, FactError> {
    let known = || Quirks::all().iter_names().map(|(name, _)| name);
    names.iter().map(|name| Quirks::from_name(name).ok_or_else(|| unknown("quirk ", name, known()))).collect()
}

/// A fact's value, as people write it: `256`, `"0x100"` or `true`.
struct Number(u32);

impl<'de> Deserialize<'de> for Number {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Number, D::Error> {
        deserializer.deserialize_any(Number(0))
    }
}

impl Visitor<'_> for Number {
    type Value = Number;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a whole number from 0 to 4294967295, true or false")
    }

    fn visit_bool<E: de::Error>(self, value: bool) -> Result<Number, E> {
        Ok(Number(value.into()))
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Number, E> {
        value.try_into().map(Number).map_err(|_| E::invalid_value(de::Unexpected::Unsigned(value), &self))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Number, E> {
        let (digits, radix) = text.strip_prefix("0x").map_or((text, 10), |digits| (digits, 16));
        u32::from_str_radix(digits, radix).map(Number).map_err(|_| E::invalid_value(de::Unexpected::Str(text), &self))
    }
}
