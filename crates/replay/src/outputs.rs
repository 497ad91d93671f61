//! What a run leaves behind.

use std::path::Path;

use crate::capture::Region;
use crate::{Result, files};

/// Each memory region as it is afterwards and each target, by name.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Outputs {
    /// Written as `NAME.bin`.
    pub data: Vec<(String, Vec<u8>)>,
    /// Encoded pictures of the targets, written as `NAME.png`.
    pub pictures: Vec<(String, Vec<u8>)>,
}

impl Outputs {
    /// The outputs of a run that changed only memory.
    pub fn of_memory(regions: impl IntoIterator<Item = Region>) -> Self {
        Self { data: regions.into_iter().map(|region| (region.name, region.bytes)).collect(), pictures: Vec::new() }
    }

    /// The bytes of a region or target.
    pub fn get(&self, name: &str) -> Option<&[u8]> {
        self.data.iter().find(|(known, _)| known == name).map(|(_, bytes)| &bytes[..])
    }

    /// Writes each output to its own file in `folder`.
    pub fn save(&self, folder: &Path) -> Result<()> {
        for (outputs, extension) in [(&self.data, "bin"), (&self.pictures, "png")] {
            for (name, bytes) in outputs {
                files::write(folder, &format!("{name}.{extension}"), bytes)?;
            }
        }
        Ok(())
    }
}
