//! The one writer of the capture format (`docs/captures.md`). The tool saves its own captures through it too.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;

use rdna_recomp_host::Host;
use rdna_recomp_state::{Registers, Stage};
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::{Input, Target};

pub const FORMAT: u32 = 1;
/// The most bytes that a capture's regions, shaders and pictures may hold together.
pub const MAX_BYTES: u64 = 1 << 30;
pub const MAX_REGIONS: usize = 4096;
pub const MAX_USER_DATA: usize = rdna_recomp_state::registers::legacy_user_data::COUNT;

/// A named range of guest memory.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Region {
    pub name: String,
    /// Below 2^48.
    pub address: u64,
    pub bytes: Vec<u8>,
}

impl Region {
    pub fn new(name: impl Into<String>, address: u64, bytes: Vec<u8>) -> Self {
        Self { name: name.into(), address: address & rdna_recomp_abi::ADDRESS_MASK, bytes }
    }

    pub fn end(&self) -> u64 {
        self.address.saturating_add(self.bytes.len() as u64)
    }
}

/// All of a capture. Its names must be plain file names.
pub struct Contents<'a> {
    pub description: &'a str,
    pub target: Target,
    pub host: Option<&'a Host>,
    /// Their code, user data and addresses.
    pub shaders: &'a [(Stage, Input)],
    pub registers: &'a Registers,
    pub memory: &'a [Region],
    /// The entries of `images`.
    pub images: Vec<Value>,
    /// Each target's name, with what the emulator had there.
    pub pictures: Vec<(&'a str, &'a super::Pictures)>,
    /// `dispatch` or `draw`, with its fields.
    pub work: (&'static str, Value),
}

/// A JSON object whose entries stay in order.
struct Object<K, V>(Vec<(K, V)>);

impl<K: Serialize, V: Serialize> Serialize for Object<K, V> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, value)| (name, value)))
    }
}

#[derive(Serialize)]
struct Json<'a> {
    format: u32,
    description: &'a str,
    target: &'static str,
    shaders: Object<&'static str, Value>,
    registers: Object<String, String>,
    memory: Vec<Value>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    images: &'a [Value],
    #[serde(flatten)]
    work: Object<&'static str, &'a Value>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pictures: Vec<Value>,
    #[serde(skip_serializing_if = "Option::is_none")]
    host: Option<&'a Host>,
}

impl Contents<'_> {
    /// `capture.json` goes first and comes last, so a folder that has one is whole.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        const JSON: &str = "capture.json";
        fs::create_dir_all(folder)?;
        remove(&folder.join(JSON))?;
        let shader = |(stage, input): &(Stage, Input)| Ok((stage.name(), write_shader(*stage, input, folder)?));
        let registers = self.registers.iter().map(|(register, value)| (register.to_string(), hex(value.into())));
        let pictures = self.pictures.iter().map(|(target, pictures)| write_pictures(target, pictures, folder));
        let json = Json {
            format: FORMAT,
            description: self.description,
            target: self.target.name(),
            shaders: Object(self.shaders.iter().map(shader).collect::<io::Result<_>>()?),
            registers: Object(registers.collect()),
            memory: self.memory.iter().map(|region| write_region(region, folder)).collect::<io::Result<_>>()?,
            images: &self.images,
            work: Object(vec![(self.work.0, &self.work.1)]),
            pictures: pictures.collect::<io::Result<_>>()?,
            host: self.host,
        };
        write(folder, JSON.into(), (serde_json::to_string_pretty(&json)? + "\n").as_bytes()).map(drop)
    }
}

fn write_shader(stage: Stage, input: &Input, folder: &Path) -> io::Result<Value> {
    let user_data = input.user_data.iter().take(MAX_USER_DATA).map(|&word| hex(word.into()));
    let mut json = json!({
        "file": write(folder, format!("{stage}.bin"), &input.code)?,
        "address": hex(input.code_address),
        "user_data": user_data.collect::<Value>(),
    });
    for (name, value) in [("entry", input.entry.into()), ("user_data_address", input.user_data_address)] {
        if value != 0 {
            json[name] = hex(value).into();
        }
    }
    if let Some(back) = &input.back {
        let file = write(folder, format!("{stage}-back.bin"), back)?;
        json["back"] = json!({ "file": file, "address": hex(input.back_code_address) });
    }
    Ok(json)
}

fn write_region(Region { name, address, bytes }: &Region, folder: &Path) -> io::Result<Value> {
    let mut json = json!({ "name": name, "address": hex(*address) });
    if bytes.iter().all(|&byte| byte == 0) {
        json["size"] = hex(bytes.len() as u64).into();
    } else {
        // The prefix keeps a region named `cs` from replacing the code.
        json["file"] = write(folder, format!("memory-{name}.bin"), bytes)?.into();
    }
    Ok(json)
}

fn write_pictures(target: &str, pictures: &super::Pictures, folder: &Path) -> io::Result<Value> {
    let mut json = json!({ "target": target });
    for (when, texels) in [("before", &pictures.before), ("after", &pictures.after)] {
        if let Some(texels) = texels {
            json[when] = write(folder, format!("{when}-{target}.bin"), texels)?.into();
        }
    }
    Ok(json)
}

/// Returns `name`. A link of that name is replaced, not followed.
fn write(folder: &Path, name: String, bytes: &[u8]) -> io::Result<String> {
    let path = folder.join(&name);
    remove(&path)?;
    File::create_new(path)?.write_all(bytes).map(|()| name)
}

fn remove(path: &Path) -> io::Result<()> {
    fs::remove_file(path).or_else(|error| if error.kind() == io::ErrorKind::NotFound { Ok(()) } else { Err(error) })
}

fn hex(number: u64) -> String {
    format!("{number:#x}")
}
