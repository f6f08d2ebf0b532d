//! What must be true of the import of any bytes. The fuzzer and the property tests share these.

use evs_lab::import::{Finding, ImportError, Imported, Importer, System, findings_in};
use evs_lab::syntax::{Script, steers};

use crate::history_laws;

/// A form feed begins another file.
fn import(system: System, bytes: &[u8], chunk: usize) -> Result<Imported, ImportError> {
    let mut importer = Importer::new(Some(system));
    for (index, file) in bytes.split(|&byte| byte == b'\x0c').enumerate() {
        importer.begin(&format!("n{index}.log"))?;
        file.chunks(chunk).try_for_each(|chunk| importer.feed(chunk))?;
    }
    importer.finish()
}

/// Tells whether the bytes gave a history.
pub(crate) fn check(system: System, bytes: &[u8]) -> bool {
    let whole = import(system, bytes, usize::MAX);
    assert_eq!(import(system, bytes, 1 + bytes.len() % 97), whole, "the pieces matter");
    match &whole {
        Err(error) => assert!(error.to_string().ends_with(['.', '?']), "{error}"),
        Ok(imported) => {
            assert!(history_laws::check(&imported.history), "{}", imported.history);
            assert!(!imported.history.contains(|found| found != '\n' && steers(found)));
            assert!(imported.story.iter().all(|it| it.ends_with('.')));
            let bare = |it: &Finding| Finding { evidence: Vec::new(), ..it.clone() };
            assert_eq!(
                findings_in(&Script::parse(&imported.history).unwrap()),
                imported.findings.iter().map(bare).collect::<Vec<_>>()
            );
            for finding in &imported.findings {
                assert!(!finding.evidence.is_empty(), "{finding:?}");
                assert!(finding.nodes.iter().all(|it| imported.nodes.contains(it)), "{finding:?}");
                assert!(finding.to.is_none() || finding.from <= finding.to, "{finding:?}");
            }
        }
    }
    whole.is_ok()
}
