//! Choosing a device and opening it.

use ash::vk;
use rdna_recomp::Feature;
use rdna_recomp::Host;

use super::features::DeviceFeatures;
use super::instance::Instance;
use crate::{Error, Result};

/// Which device to open, and how.
#[derive(Debug, Clone, Default)]
pub struct GpuOptions {
    /// A device's number from 0, or part of its name. `None` takes the most capable kind: discrete first, CPU last.
    pub device: Option<String>,
    /// Turn on the Khronos validation layer. Any warning or error from it then fails the run.
    pub validate: bool,
}

/// An open Vulkan 1.3 device, with every feature enabled that a module may use.
pub struct Gpu {
    pub device: ash::Device,
    pub physical: vk::PhysicalDevice,
    pub properties: vk::PhysicalDeviceProperties,
    /// What the recompiler may assume.
    pub host: Host,
    /// Present if the device has mesh shaders.
    pub mesh: Option<ash::ext::mesh_shader::Device>,
    pub(super) memory: vk::PhysicalDeviceMemoryProperties,
    pub(super) queue_family: u32,
    /// Vulkan lets one thread at a time use a queue.
    pub(super) queue: std::sync::Mutex<vk::Queue>,
    extensions: Vec<&'static std::ffi::CStr>,
    instance: Instance,
}

impl Gpu {
    pub fn open(options: &GpuOptions) -> Result<Self> {
        let instance = Instance::new(options.validate)?;
        let (physical, properties) = choose(&instance.raw, options.device.as_deref())?;
        let queue_family = queue_family(&instance.raw, physical)
            .ok_or_else(|| Error::Device(format!("{} cannot both draw and compute", name(&properties))))?;
        let mut features = DeviceFeatures::query(&instance, physical)?;
        let host = features.host(&instance, physical);

        let extensions = features.extensions.clone();
        let names: Vec<_> = extensions.iter().map(|name| name.as_ptr()).collect();
        let queues = [vk::DeviceQueueCreateInfo::default().queue_family_index(queue_family).queue_priorities(&[1.0])];
        let mut chain = features.chain();
        let info = vk::DeviceCreateInfo::default().queue_create_infos(&queues).enabled_extension_names(&names);
        // SAFETY: the device reported each feature, extension and queue that is asked for.
        unsafe {
            let device = instance.raw.create_device(physical, &info.push_next(&mut chain), None)?;
            Ok(Self {
                mesh: host.has(Feature::MeshShader).then(|| ash::ext::mesh_shader::Device::new(&instance.raw, &device)),
                memory: instance.raw.get_physical_device_memory_properties(physical),
                queue: device.get_device_queue(queue_family, 0).into(),
                device,
                physical,
                properties,
                host,
                queue_family,
                extensions,
                instance,
            })
        }
    }

    /// The driver's name for the device.
    pub fn name(&self) -> String {
        name(&self.properties)
    }

    /// For queries about [`Gpu::physical`].
    pub fn instance(&self) -> &ash::Instance {
        &self.instance.raw
    }

    /// Whether this device extension is enabled.
    pub fn has_extension(&self, name: &std::ffi::CStr) -> bool {
        self.extensions.contains(&name)
    }

    /// What optimally tiled images of `format` can do.
    pub fn format_features(&self, format: vk::Format) -> vk::FormatFeatureFlags {
        // SAFETY: a plain query.
        unsafe { self.instance.raw.get_physical_device_format_properties(self.physical, format) }
            .optimal_tiling_features
    }

    /// Fails with what the validation layer said since the last call, if it said anything.
    pub fn check_validation(&self) -> Result<()> {
        self.instance.check_messages()
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every job borrows the `Gpu`, so all have ended and destroyed their objects.
        unsafe { self.device.destroy_device(None) };
    }
}

fn name(properties: &vk::PhysicalDeviceProperties) -> String {
    properties.device_name_as_c_str().unwrap_or_default().to_string_lossy().into_owned()
}

type Candidate = (vk::PhysicalDevice, vk::PhysicalDeviceProperties);

fn choose(instance: &ash::Instance, wanted: Option<&str>) -> Result<Candidate> {
    // SAFETY: plain queries.
    let devices: Vec<Candidate> = unsafe {
        let _turn = super::instance::loader_turn();
        // The loader reports drivers that find no hardware as a failure to initialise.
        let devices = instance.enumerate_physical_devices().unwrap_or_default();
        devices.into_iter().map(|device| (device, instance.get_physical_device_properties(device))).collect()
    };
    if devices.is_empty() {
        return Err(vk::Result::ERROR_INCOMPATIBLE_DRIVER.into());
    }
    let too_old = |(_, properties): &Candidate| properties.api_version < vk::API_VERSION_1_3;
    let chosen = match wanted {
        None => devices.iter().min_by_key(|device| (too_old(device), rank(device.1.device_type))),
        Some(wanted) => match wanted.parse::<usize>() {
            Ok(number) if number < devices.len() => devices.get(number),
            // A small number is no part of a name: `3` must not find a Radeon 6300.
            Ok(..100) => None,
            _ => devices.iter().find(|device| name(&device.1).to_lowercase().contains(&wanted.to_lowercase())),
        },
    };
    let chosen = chosen.ok_or_else(|| {
        let list: String =
            devices.iter().enumerate().map(|(n, device)| format!("\n  {n}: {}", name(&device.1))).collect();
        Error::Device(format!("no Vulkan device matches {:?}; the devices are:{list}", wanted.unwrap_or_default()))
    })?;
    if too_old(chosen) {
        return Err(Error::Device(format!("{} does not have Vulkan 1.3, which the runner needs", name(&chosen.1))));
    }
    Ok(*chosen)
}

fn rank(kind: vk::PhysicalDeviceType) -> u32 {
    match kind {
        vk::PhysicalDeviceType::DISCRETE_GPU => 0,
        vk::PhysicalDeviceType::INTEGRATED_GPU => 1,
        vk::PhysicalDeviceType::CPU => 3,
        _ => 2,
    }
}

fn queue_family(instance: &ash::Instance, physical: vk::PhysicalDevice) -> Option<u32> {
    // SAFETY: a plain query.
    let families = unsafe { instance.get_physical_device_queue_family_properties(physical) };
    let needed = vk::QueueFlags::GRAPHICS | vk::QueueFlags::COMPUTE;
    families.iter().position(|family| family.queue_flags.contains(needed)).map(|index| index as u32)
}
