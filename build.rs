//! Compiles the resources, the settings schema and the translations for the window program to embed.

fn main() {
    #[cfg(feature = "gui")]
    gui::build();
    println!("cargo::rerun-if-changed=build.rs");
}

#[cfg(feature = "gui")]
mod gui {
    use std::{
        env, fs,
        hash::{DefaultHasher, Hash, Hasher},
        path::{Path, PathBuf},
        process::Command,
    };

    pub fn build() {
        let out = PathBuf::from(env::var_os("OUT_DIR").unwrap());
        glib_build_tools::compile_resources(&["data"], "data/wuzi.gresource.xml", "wuzi.gresource");
        println!("cargo::rerun-if-changed=data");
        println!("cargo::rerun-if-changed=po");

        run(Command::new("glib-compile-schemas")
            .args(["--strict", "data", "--targetdir"])
            .arg(&out));
        let mut files = vec!["gschemas.compiled".to_owned()];
        for language in fs::read_to_string("po/LINGUAS").unwrap().split_whitespace() {
            let name = format!("locale/{language}/LC_MESSAGES/wuzi.mo");
            let compiled = out.join(&name);
            fs::create_dir_all(compiled.parent().unwrap()).unwrap();
            run(Command::new("msgfmt").arg(format!("po/{language}.po")).arg("-o").arg(compiled));
            files.push(name);
        }
        embed(&out, &files);
    }

    fn embed(out: &Path, files: &[String]) {
        let mut hasher = DefaultHasher::new();
        let mut entries = String::new();
        for name in files {
            let path = out.join(name);
            fs::read(&path).unwrap().hash(&mut hasher);
            entries += &format!("({name:?}, include_bytes!({path:?})),");
        }
        fs::write(out.join("embedded.rs"), format!("&[{entries}]")).unwrap();
        println!("cargo::rustc-env=WUZI_EMBEDDED_HASH={:016x}", hasher.finish());
    }

    fn run(command: &mut Command) {
        let status = command.status();
        assert!(
            status.as_ref().is_ok_and(|status| status.success()),
            "{command:?} failed ({status:?}); build-aux/setup installs what the build needs"
        );
    }
}
