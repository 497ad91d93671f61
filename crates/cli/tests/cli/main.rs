//! The `recomp` tool, as its users call it.

mod bad_input;
mod commands;
mod folders;
mod hosts;
mod outputs;
mod saved_text;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};

/// A folder to work in. It starts with the capture `saxpy/`, and its code as `saxpy.bin`.
struct Desk(tempfile::TempDir);

impl Desk {
    fn new() -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        desk.copy_capture("compute/saxpy", "saxpy");
        desk.write("saxpy.bin", desk.read("saxpy/cs.bin"));
        desk
    }

    fn copy_capture(&self, name: &str, to: &str) {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/captures").join(name);
        for entry in fs::read_dir(folder).unwrap().map(Result::unwrap) {
            self.write(Path::new(to).join(entry.file_name()), fs::read(entry.path()).unwrap());
        }
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: impl AsRef<Path>, bytes: impl AsRef<[u8]>) {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// The names in a folder, sorted.
    fn list(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().to_string_lossy().into()).collect();
        names.sort();
        names
    }

    /// Replaces `from` in the capture's JSON.
    fn edit_capture(&self, from: &str, to: &str) {
        let json = text(self.read("saxpy/capture.json"));
        assert!(json.contains(from), "{from}");
        self.write("saxpy/capture.json", json.replacen(from, to, 1));
    }

    /// `recomp` with these arguments, which spaces separate.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_recomp"));
        command.args(arguments.split_whitespace()).current_dir(self.0.path()).stdin(Stdio::null());
        command.env_remove("RUST_LOG").env_remove("NO_COLOR").env_remove("CLICOLOR_FORCE");
        command
    }

    fn recomp(&self, arguments: &str) -> Ran {
        Ran::of(&mut self.command(arguments))
    }

    /// The module of a file.
    #[track_caller]
    fn module(&self, arguments: &str) -> Vec<u8> {
        self.recomp(&format!("{arguments} -o -")).done().stdout
    }
}

struct Ran {
    status: Option<i32>,
    stdout: Vec<u8>,
    stderr: String,
}

impl Ran {
    fn of(command: &mut Command) -> Ran {
        let Output { status, stdout, stderr } = command.output().unwrap();
        Ran { status: status.code(), stdout, stderr: text(stderr) }
    }

    #[track_caller]
    fn done(self) -> Ran {
        assert_eq!(self.status, Some(0), "{}", self.stderr);
        self
    }

    /// Checks the exit status, and that the last error gives `cause`.
    #[track_caller]
    fn fails(self, status: i32, cause: &str) -> Ran {
        assert_eq!(self.status, Some(status), "{}", self.stderr);
        let error = self.stderr.rfind("error: ").map_or("", |at| &self.stderr[at..]);
        assert!(error.contains(cause), "expected {cause:?} in:\n{}", self.stderr);
        self
    }

    fn text(&self) -> String {
        text(self.stdout.clone())
    }

    fn json(&self) -> serde_json::Value {
        serde_json::from_slice(&self.stdout).unwrap()
    }
}

fn text(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap()
}

fn code(words: &[u32]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

const S_NOP: u32 = 0xbf80_0000;
const S_ENDPGM: u32 = 0xbf81_0000;
