name: Qualify on a GPU

# Never on a pull request: a stranger's code must not reach a self-hosted runner.
on:
  workflow_dispatch:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  qualify:
    runs-on: ${{ vars.GPU_RUNNER || 'self-hosted' }}
    timeout-minutes: 120
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      # Without Vulkan, Chromium falls back to software. NVIDIA's driver brings its own part, which must match the
      # kernel module; Mesa covers AMD and Intel.
      - name: Install Vulkan
        run: |
          sudo apt-get update
          sudo apt-get install -y libvulkan1 libegl1 libxext6 mesa-vulkan-drivers vulkan-tools
          if command -v nvidia-smi && ! ls /usr/share/vulkan/icd.d/nvidia* /etc/vulkan/icd.d/nvidia* 2>/dev/null | grep -q .; then
            version=$(nvidia-smi --query-gpu=driver_version --format=csv,noheader | head -n 1)
            sudo apt-get install -y "libnvidia-gl-${version%%.*}" || sudo apt-get install -y "libnvidia-gl-${version%%.*}-server"
          fi
      - name: Require a hardware Vulkan device
        run: vulkaninfo --summary | grep -E 'deviceType.*(DISCRETE|INTEGRATED|VIRTUAL)_GPU'
      - run: npm run qualify
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: qualification
          path: qualification
