<InputProperty name="Input" command="SetInputConnection">
  <ProxyGroupDomain name="groups">
    <Group name="sources"/>
    <Group name="filters"/>
  </ProxyGroupDomain>
  <DataTypeDomain name="input_type" composite_data_supported="1">
    <DataType value="vtkDataSet"/>
    <DataType value="vtkDataObjectTree"/>
  </DataTypeDomain>
  <Documentation>A grid, a mesh, a surface or particles, or a composite of these.</Documentation>
</InputProperty>
