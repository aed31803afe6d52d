// dxc -T ps_6_0
// targets: vulkan
// refuse: takes `SV_Position` at the centroid

float main(centroid float4 position : SV_Position, sample float alpha : ALPHA) : SV_Target { return position.x * alpha; }
