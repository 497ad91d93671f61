//! A capture as a folder: `capture.json` and the files that it names.

use std::path::{Path, PathBuf};

use rdna_recomp::Registers;
use rdna_recomp::capture::folder::{Contents, FORMAT};
use rdna_recomp::{Host, Stage, Target};
use serde::Deserialize;
use serde_json::json;

use super::{ADDRESS_MASK, Capture, Draw, ImageLayout, MAX_MEMORY_BYTES, Pictures, Region, ShaderCode, Work, legacy};
use crate::error::ensure;
use crate::files::Folder;
use crate::json::{self, Entries, Hex};
use crate::{Error, Result};

/// Read first and alone, since another version's other fields mean nothing here.
#[derive(Deserialize)]
struct Version {
    format: Hex<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct CaptureJson {
    #[serde(rename = "format")]
    _format: Hex<u32>,
    #[serde(default)]
    description: String,
    target: String,
    shaders: Entries<ShaderJson>,
    #[serde(default)]
    registers: Entries<Hex<u32>>,
    #[serde(default)]
    memory: Vec<RegionJson>,
    #[serde(default)]
    images: Vec<ImageLayout>,
    dispatch: Option<DispatchJson>,
    draw: Option<Draw>,
    #[serde(default)]
    pictures: Vec<PicturesJson>,
    host: Option<Host>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PicturesJson {
    target: String,
    before: Option<String>,
    after: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ShaderJson {
    file: String,
    address: Hex<u64>,
    #[serde(default)]
    user_data: Vec<Hex<u32>>,
    user_data_address: Option<Hex<u64>>,
    entry: Option<Hex<u32>>,
    back: Option<BackJson>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct BackJson {
    file: String,
    address: Hex<u64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RegionJson {
    name: String,
    address: Hex<u64>,
    file: Option<String>,
    size: Option<Hex<u64>>,
}

#[derive(Deserialize)]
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
            names.extend(json.pictures.into_iter().flat_map(|pictures| [pictures.before, pictures.after]).flatten());
        }
        names.iter().map(|name| path.with_file_name(name)).chain([path.clone()]).collect()
    }

    /// The names of the files that saving a run's outputs writes.
    pub fn output_files(&self) -> impl Iterator<Item = String> {
        let targets = self.draw().into_iter().flat_map(Draw::target_names);
        let regions = self.memory.iter().map(|region| format!("{}.bin", region.name));
        regions.chain(targets.flat_map(|name| [format!("{name}.bin"), format!("{name}.png")]))
    }

    /// Writes `capture.json` and its files to `folder`.
    pub fn save(&self, folder: &Path) -> Result<()> {
        self.check()?;
        let pictures = self.draw().into_iter().flat_map(Draw::pictures).map(|(name, _, pictures)| (name, pictures));
        let contents = Contents {
            description: &self.description,
            target: self.target,
            host: self.host.as_ref(),
            shaders: &self.shaders.iter().map(|shader| (shader.stage, shader.code_and_data())).collect::<Vec<_>>(),
            registers: &self.registers,
            memory: &self.memory,
            images: self.images.iter().map(|image| json!(image)).collect(),
            pictures: pictures.filter(|(_, pictures)| **pictures != Pictures::default()).collect(),
            work: match &self.work {
                Work::Dispatch(groups) => ("dispatch", json!({ "groups": groups })),
                Work::Draw(draw) => ("draw", json!(draw)),
            },
        };
        contents.write(folder).map_err(|error| Error::file(folder, error))
    }
}

fn json_path(path: &Path) -> PathBuf {
    if path.is_dir() { path.join("capture.json") } else { path.to_owned() }
}

struct Loader {
    folder: Folder,
    bytes_left: u64,
}

impl Loader {
    fn capture(&mut self, json: CaptureJson) -> Result<Capture> {
        let mut work = match (json.dispatch, json.draw) {
            (Some(dispatch), None) => Work::Dispatch(dispatch.groups.map(|Hex(count)| count)),
            (None, Some(draw)) => Work::Draw(draw),
            _ => return Err(Error::invalid("a capture has exactly one of `dispatch` and `draw`")),
        };
        json.pictures.into_iter().try_for_each(|pictures| self.pictures(pictures, &mut work))?;
        let mut registers = Registers::default();
        for (name, Hex(value)) in json.registers.0 {
            registers.set_named(&name, value).map_err(Error::invalid)?;
        }
        let mut memory: Vec<_> = json.memory.into_iter().map(|json| self.region(json)).collect::<Result<_>>()?;
        let programs = json.shaders.0.into_iter().map(|(stage, json)| Ok((stage.clone(), self.shader(&stage, json)?)));
        let shaders = legacy::fuse(programs.collect::<Result<_>>()?, &registers, &mut memory)?;
        Ok(Capture {
            description: json.description,
            target: json::look_up("target", &json.target, &Target::ALL.map(|target| (target.name(), target)))?,
            shaders,
            registers,
            memory,
            images: json.images,
            work,
            host: json.host,
        })
    }

    fn pictures(&mut self, PicturesJson { target, before, after }: PicturesJson, work: &mut Work) -> Result<()> {
        let pictures = if let Work::Draw(draw) = work { draw.pictures_mut(&target) } else { None };
        let pictures =
            pictures.ok_or_else(|| Error::Invalid(format!("`pictures` names `{target}`, which is no target")))?;
        ensure!(*pictures == Pictures::default(), "`pictures` names `{target}` twice");
        pictures.before = before.map(|name| self.file(&name)).transpose()?;
        pictures.after = after.map(|name| self.file(&name)).transpose()?;
        Ok(())
    }

    fn shader(&mut self, stage: &str, json: ShaderJson) -> Result<ShaderCode> {
        let stage = {
            let names: Vec<_> =
                Stage::ALL.map(|stage| (stage.name(), stage)).into_iter().chain(legacy::FRONTS).collect();
            json::look_up("stage", stage, &names)?
        };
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
