//! The committed header and C# bindings are both what users compile against and the snapshot of the C interface.

mod csharp;

use std::path::Path;
use std::{env, fs};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn bindings() -> cbindgen::Bindings {
    let config = cbindgen::Config::from_file(root().join("cbindgen.toml")).unwrap();
    cbindgen::Builder::new().with_config(config).with_src(root().join("src/lib.rs")).generate().unwrap()
}

fn compare(file: &str, generated: &str) {
    if env::var_os("RECOMP_UPDATE_SNAPSHOTS").is_some() {
        fs::write(root().join(file), generated).unwrap();
    }
    let committed = fs::read_to_string(root().join(file)).unwrap();
    assert!(generated.lines().eq(committed.lines()), "{file} is stale: run tools/snapshots --update");
}

#[test]
fn the_header_is_fresh() {
    let mut generated = Vec::new();
    bindings().write(&mut generated);
    compare("include/recomp.h", &String::from_utf8(generated).unwrap());
}

#[test]
fn the_csharp_bindings_are_fresh() {
    compare("csharp/Recomp.cs", &csharp::generate(&bindings()));
}
