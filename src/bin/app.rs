//! The page.

/// Smaller and quicker than the default. Drawing a step makes thousands of small allocations.
#[cfg(target_arch = "wasm32")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    evs_lab::web::start();
}
