//! The loader and the instance, with the validation layer and its messages.

use std::ffi::{CStr, c_void};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use ash::ext::debug_utils;
use ash::{Entry, vk};

use crate::{Error, Result};

const VALIDATION_LAYER: &CStr = c"VK_LAYER_KHRONOS_validation";

type Messages = Mutex<Vec<String>>;

/// Threads take turns to make, query and destroy instances. Otherwise Debian 12's loader sometimes finds no device.
pub(super) fn loader_turn() -> MutexGuard<'static, ()> {
    static LOADER: Mutex<()> = Mutex::new(());
    LOADER.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) struct Instance {
    pub raw: ash::Instance,
    /// The patch number of the Vulkan header that the validation layer was built with, if the layer is on.
    pub layer_header: Option<u32>,
    messenger: Option<(debug_utils::Instance, vk::DebugUtilsMessengerEXT)>,
    messages: Arc<Messages>,
    /// Keeps the loader's library mapped.
    _entry: Entry,
}

impl Instance {
    pub fn new(validate: bool) -> Result<Self> {
        let turn = loader_turn();
        // SAFETY: the system's Vulkan loader is trusted to be one.
        let entry = unsafe { Entry::load() }.map_err(|error| {
            Error::Device(format!("cannot load Vulkan ({error}); install the Vulkan loader and a driver"))
        })?;
        let layer_header = validate.then(|| validation_layer_header(&entry)).transpose()?;

        let application = vk::ApplicationInfo::default().application_name(c"recomp").api_version(vk::API_VERSION_1_3);
        let layers = [VALIDATION_LAYER.as_ptr()];
        let extensions = [debug_utils::NAME.as_ptr(), ash::ext::validation_features::NAME.as_ptr()];
        // A CPU driver runs commands in order, so only the layer can show that a barrier is missing.
        let checks = [vk::ValidationFeatureEnableEXT::SYNCHRONIZATION_VALIDATION];
        let mut checks = vk::ValidationFeaturesEXT::default().enabled_validation_features(&checks);
        let mut info = vk::InstanceCreateInfo::default().application_info(&application);
        if validate {
            info = info.enabled_layer_names(&layers).enabled_extension_names(&extensions).push_next(&mut checks);
        }
        // SAFETY: all that `info` points to outlives the call.
        let raw = unsafe { entry.create_instance(&info, None) }?;
        drop(turn);

        let loader = validate.then(|| debug_utils::Instance::new(&entry, &raw));
        let mut instance = Self { raw, layer_header, messenger: None, messages: Arc::default(), _entry: entry };
        if let Some(loader) = loader {
            use vk::{DebugUtilsMessageSeverityFlagsEXT as Severity, DebugUtilsMessageTypeFlagsEXT as Kind};
            let info = vk::DebugUtilsMessengerCreateInfoEXT::default()
                .message_severity(Severity::ERROR | Severity::WARNING)
                .message_type(Kind::VALIDATION)
                .pfn_user_callback(Some(collect))
                .user_data(Arc::as_ptr(&instance.messages).cast_mut().cast());
            // SAFETY: `messages` is dropped after the messenger is destroyed.
            let messenger = unsafe { loader.create_debug_utils_messenger(&info, None) }?;
            instance.messenger = Some((loader, messenger));
        }
        Ok(instance)
    }

    /// Fails with what the validation layer said since the last call, if it said anything.
    pub fn check_messages(&self) -> Result<()> {
        let messages = std::mem::take(&mut *self.messages.lock().unwrap_or_else(PoisonError::into_inner));
        if messages.is_empty() { Ok(()) } else { Err(Error::Validation(messages)) }
    }
}

impl Drop for Instance {
    fn drop(&mut self) {
        let _turn = loader_turn();
        // SAFETY: the `Gpu` that owns this has destroyed its device.
        unsafe {
            if let Some((loader, messenger)) = &self.messenger {
                loader.destroy_debug_utils_messenger(*messenger, None);
            }
            self.raw.destroy_instance(None);
        }
    }
}

fn validation_layer_header(entry: &Entry) -> Result<u32> {
    // SAFETY: a plain query.
    let layers = unsafe { entry.enumerate_instance_layer_properties() }?;
    let layer = layers.iter().find(|layer| layer.layer_name_as_c_str() == Ok(VALIDATION_LAYER));
    layer
        .map(|layer| vk::api_version_patch(layer.spec_version))
        .ok_or_else(|| Error::Device("the Khronos validation layer is not installed".into()))
}

unsafe extern "system" fn collect(
    _: vk::DebugUtilsMessageSeverityFlagsEXT,
    _: vk::DebugUtilsMessageTypeFlagsEXT,
    data: *const vk::DebugUtilsMessengerCallbackDataEXT,
    messages: *mut c_void,
) -> vk::Bool32 {
    // SAFETY: the layer passes valid data, and the pointer that `Instance::new` gave it.
    let (text, messages) = unsafe { ((*data).message_as_c_str(), &*messages.cast::<Messages>()) };
    let text = text.unwrap_or_default().to_string_lossy().into_owned();
    messages.lock().unwrap_or_else(PoisonError::into_inner).push(text);
    vk::FALSE
}
