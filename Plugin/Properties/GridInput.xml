<InputProperty name="Input" command="SetInputConnection">
  <ProxyGroupDomain name="groups">
    <Group name="sources"/>
    <Group name="filters"/>
  </ProxyGroupDomain>
  <DataTypeDomain name="input_type" composite_data_supported="1">
    <DataType value="vtkStructuredGrid"/>
    <DataType value="vtkRectilinearGrid"/>
    <DataType value="vtkImageData"/>
  </DataTypeDomain>
  <Documentation>A structured, rectilinear or image grid, or a composite of the pieces of one.</Documentation>
</InputProperty>
