//! One file of the disk cache.
//!
//! ```text
//! magic and format (8) | checksum of the rest (16) | id (16) | JSON's length (4) | JSON | each module's words
//! ```
//!
//! The id covers the compiler's build, so no other build ever reads an entry, and the JSON need not be stable.

use std::borrow::Cow;
use std::io;
use std::sync::Arc;

use rdna_recomp_runtime::launch::Recipe;
use serde::{Deserialize, Serialize};
use twox_hash::XxHash3_128;

use super::Outcome;
use crate::bytes::{Reader, dwords};
use crate::{Compiled, Error, Module, Reflection};

const MAGIC: [u8; 8] = *b"RDNAC\0\0\x01";

/// All of an outcome but its words.
#[derive(Serialize, Deserialize)]
enum Description<'a> {
    Compiled { modules: Vec<(usize, Cow<'a, Reflection>)>, recipe: Cow<'a, Recipe> },
    Refused(Cow<'a, Error>),
}

pub(super) fn encode(id: u128, outcome: &Outcome) -> io::Result<Vec<u8>> {
    let modules = || outcome.iter().flat_map(|compiled| &compiled.modules);
    let json = serde_json::to_vec(&match outcome {
        Ok(compiled) => Description::Compiled {
            modules: modules().map(|module| (module.words.len(), Cow::Borrowed(&module.reflection))).collect(),
            recipe: Cow::Borrowed(&compiled.recipe),
        },
        Err(error) => Description::Refused(Cow::Borrowed(error)),
    })?;
    let mut body = [&id.to_le_bytes()[..], &(json.len() as u32).to_le_bytes(), &json].concat();
    modules().for_each(|module| body.extend(module.to_bytes()));
    Ok([&MAGIC[..], &XxHash3_128::oneshot(&body).to_le_bytes(), &body].concat())
}

/// The outcome that was stored under `id`, or `None` if these bytes are anything else.
pub(super) fn decode(id: u128, bytes: &[u8]) -> Option<Outcome> {
    let mut reader = Reader(bytes);
    let (magic, checksum) = (reader.array()?, u128::from_le_bytes(reader.array()?));
    if magic != MAGIC || checksum != XxHash3_128::oneshot(reader.0) || reader.array()? != id.to_le_bytes() {
        return None;
    }
    Some(match serde_json::from_slice(reader.counted(1)?).ok()? {
        Description::Refused(error) => Err(error.into_owned()),
        Description::Compiled { modules, recipe } => {
            let module = |(words, reflection): (usize, Cow<'_, Reflection>)| {
                let words = dwords(reader.bytes(words.checked_mul(4)?)?).collect();
                let mut module = Module { words, reflection: reflection.into_owned(), hash: 0 };
                module.set_hash();
                Some(module)
            };
            let modules = modules.into_iter().map(module).collect::<Option<_>>()?;
            Ok(Arc::new(Compiled { modules, recipe: recipe.into_owned() }))
        }
    })
}
