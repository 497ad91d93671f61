//! A capture as a folder: `capture.json` and the files that it names.

use std::path::{Path, PathBuf};

use rdna_recomp::Registers;
use rdna_recomp::{Stage, Target};
use serde::{Deserialize, Serialize};

use super::{ADDRESS_MASK, Capture, Draw, ImageLayout, MAX_MEMORY_BYTES, Region, ShaderCode, Work};
use crate::error::ensure;
use crate::files::{self, Folder};
use crate::json::{self, Entries, Hex};
use crate::{Error, Result};

const FORMAT: u32 = 1;

/// Read first and alone, since another version's other fields mean nothing here.
#[derive(Deserialize)]
struct Version {
    format: Hex<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct CaptureJson {
    #[serde(deserialize_with = "json::number")]
    format: u32,
    #[serde(default)]
    description: String,
    target: String,
    shaders: Entries<ShaderJson>,
    #[serde(default)]
    registers: Entries<Hex<u32>>,
    #[serde(default)]
    memory: Vec<RegionJson>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    images: Vec<ImageLayout>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dispatch: Option<DispatchJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draw: Option<Draw>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ShaderJson {
    file: String,
    address: Hex<u64>,
    #[serde(default)]
    user_data: Vec<Hex<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    user_data_address: Option<Hex<u64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    entry: Option<Hex<u32>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    back: Option<BackJson>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct BackJson {
    file: String,
    address: Hex<u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct RegionJson {
    name: String,
    address: Hex<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    size: Option<Hex<u64>>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct DispatchJson {
    groups: [Hex<u32>; 3],
}

impl Capture {
    /// Reads and checks a `capture.json`, or the one in a folder.
    pub fn load(path: &Path) -> Result<Self> {
        let path = &json_path(path);
        let text = json::read(path)?;
        let load = || {
            let Hex(format) = json::parse::<Version>(&text)?.format;
            ensure!(format == FORMAT, "this is capture format {format}; only format {FORMAT} can be read");
            let mut loader = Loader { folder: Folder::of(path)?, bytes_left: MAX_MEMORY_BYTES };
            let capture = loader.capture(json::parse(&text)?)?;
            capture.check().map(|()| capture)
        };
        load().map_err(|error| error.in_file(path))
    }

    /// The files that [`Capture::load`] would read.
    pub fn files(path: &Path) -> Vec<PathBuf> {
        let path = json_path(path);
        let mut names = Vec::new();
        if let Ok(json) = json::read(&path).and_then(|text| json::parse::<CaptureJson>(&text)) {
            for (_, shader) in json.shaders.0 {
                names.extend(shader.back.map(|back| back.file).into_iter().chain([shader.file]));
            }
            names.extend(json.memory.into_iter().filter_map(|region| region.file));
        }
        names.iter().map(|name| path.with_file_name(name)).chain([path.clone()]).collect()
    }

    /// The names of the files that saving a run's outputs writes.
    pub fn output_files(&self) -> impl Iterator<Item = String> {
        let draw = if let Work::Draw(draw) = &self.work { Some(draw) } else { None };
        let targets = draw.into_iter().flat_map(Draw::target_names);
        let regions = self.memory.iter().map(|region| format!("{}.bin", region.name));
        regions.chain(targets.flat_map(|name| [format!("{name}.bin"), format!("{name}.png")]))
    }

    /// Writes `capture.json` and its files to `folder`.
    pub fn save(&self, folder: &Path) -> Result<()> {
        self.check()?;
        let (dispatch, draw) = match &self.work {
            Work::Dispatch(groups) => (Some(DispatchJson { groups: groups.map(Hex) }), None),
            Work::Draw(draw) => (None, Some(draw.clone())),
        };
        let json = CaptureJson {
            format: FORMAT,
            description: self.description.clone(),
            target: self.target.name().into(),
            shaders: Entries(self.shaders.iter().map(|shader| save_shader(shader, folder)).collect::<Result<_>>()?),
            registers: Entries(self.registers.iter().map(|(name, value)| (name.to_string(), Hex(value))).collect()),
            memory: self.memory.iter().map(|region| save_region(region, folder)).collect::<Result<_>>()?,
            images: self.images.clone(),
            dispatch,
            draw,
        };
        let text = serde_json::to_string_pretty(&json).map_err(Error::invalid)? + "\n";
        files::write(folder, "capture.json", text.as_bytes())
    }
}

fn json_path(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("capture.json") } else { path.to_owned() }
}

fn save_shader(shader: &ShaderCode, folder: &Path) -> Result<(String, ShaderJson)> {
    let file = format!("{}.bin", shader.stage);
    files::write(folder, &file, &shader.code)?;
    let save_back = |(address, code): &(u64, Vec<u8>)| {
        let file = format!("{}-back.bin", shader.stage);
        files::write(folder, &file, code).map(|()| BackJson { file, address: Hex(*address) })
    };
    let json = ShaderJson {
        entry: (shader.entry != 0).then_some(Hex(shader.entry)),
        back: shader.back.as_ref().map(save_back).transpose()?,
        file,
        address: Hex(shader.address),
        user_data: shader.user_data.iter().copied().map(Hex).collect(),
        user_data_address: (shader.user_data_address != 0).then_some(Hex(shader.user_data_address)),
    };
    Ok((shader.stage.to_string(), json))
}

fn save_region(region: &Region, folder: &Path) -> Result<RegionJson> {
    let mut json = RegionJson { name: region.name.clone(), address: Hex(region.address), file: None, size: None };
    if region.bytes.iter().all(|&byte| byte == 0) {
        json.size = Some(Hex(region.bytes.len() as u64));
    } else {
        // The prefix keeps a region named `cs` from replacing the code.
        let file = json.file.insert(format!("memory-{}.bin", region.name));
        files::write(folder, file, &region.bytes)?;
    }
    Ok(json)
}

struct Loader {
    folder: Folder,
    bytes_left: u64,
}

impl Loader {
    fn capture(&mut self, json: CaptureJson) -> Result<Capture> {
        let work = match (json.dispatch, json.draw) {
            (Some(dispatch), None) => Work::Dispatch(dispatch.groups.map(|Hex(count)| count)),
            (None, Some(draw)) => Work::Draw(draw),
            _ => return Err(Error::invalid("a capture has exactly one of `dispatch` and `draw`")),
        };
        let mut registers = Registers::default();
        for (name, Hex(value)) in json.registers.0 {
            registers.set_named(&name, value).map_err(Error::invalid)?;
        }
        Ok(Capture {
            description: json.description,
            target: json::look_up("target", &json.target, &Target::ALL.map(|target| (target.name(), target)))?,
            shaders: json
                .shaders
                .0
                .into_iter()
                .map(|(stage, json)| self.shader(&stage, json))
                .collect::<Result<_>>()?,
            registers,
            memory: json.memory.into_iter().map(|json| self.region(json)).collect::<Result<_>>()?,
            images: json.images,
            work,
        })
    }

    fn shader(&mut self, stage: &str, json: ShaderJson) -> Result<ShaderCode> {
        let stage = json::look_up("stage", stage, &Stage::ALL.map(|stage| (stage.name(), stage)))?;
        let back = json.back.map(|back| self.file(&back.file).map(|code| (back.address.0 & ADDRESS_MASK, code)));
        Ok(ShaderCode {
            entry: json.entry.unwrap_or_default().0,
            back: back.transpose()?,
            user_data: json.user_data.iter().map(|value| value.0).collect(),
            user_data_address: json.user_data_address.unwrap_or_default().0,
            ..ShaderCode::new(stage, json.address.0, self.file(&json.file)?)
        })
    }

    fn region(&mut self, json: RegionJson) -> Result<Region> {
        let bytes = match (json.file, json.size) {
            (Some(file), None) => self.file(&file)?,
            (None, Some(Hex(size))) => self.spend(size).map(|()| vec![0; size as usize])?,
            _ => {
                return Err(Error::invalid(format!(
                    "the region `{}` needs exactly one of `file` and `size`",
                    json.name
                )));
            }
        };
        Ok(Region::new(json.name, json.address.0, bytes))
    }

    fn file(&mut self, name: &str) -> Result<Vec<u8>> {
        let bytes = self.folder.read(name, MAX_MEMORY_BYTES)?;
        self.spend(bytes.len() as u64).map(|()| bytes)
    }

    fn spend(&mut self, bytes: u64) -> Result<()> {
        ensure!(bytes <= self.bytes_left, "its memory and code pass the limit of {MAX_MEMORY_BYTES} bytes in all");
        self.bytes_left -= bytes;
        Ok(())
    }
}
