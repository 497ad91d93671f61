//! How a file is read. Its name or `--format` decides, never its content: any bytes can be code.

use std::path::Path;

const TEXT_EXTENSIONS: [&str; 19] = [
    "txt", "hex", "xxd", "csv", "tsv", "log", "md", "s", "asm", "dis", "disasm", "lst", "c", "h", "cpp", "hpp", "inc",
    "rs", "py",
];

#[derive(clap::ValueEnum, Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// Raw code, an AMDGPU ELF or an AGC binary
    #[value(alias = "raw")]
    Binary,
    /// Numbers, a dump, a listing or assembly
    #[value(alias = "hex", alias = "asm")]
    Text,
    /// A capture's JSON
    Capture,
}

impl Format {
    pub fn of_name(path: &Path) -> Format {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        if path.is_dir() || extension == "json" {
            Format::Capture
        } else if TEXT_EXTENSIONS.iter().any(|&text| extension == text) {
            Format::Text
        } else {
            Format::Binary
        }
    }
}
